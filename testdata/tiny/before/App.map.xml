<?xml version="1.0" encoding="utf-8"?>
<ObjectNodes>
  <MethodCode Name="all" Length="690" />
  <ConstructedEEType Name="all" Length="240" />
  <Metadata Name="__embedded_metadata" Length="1000" />
  <ArrayOfFrozenObjects Name="all" Length="100" />
  <FieldRvaData Name="App_App_Program__Primes" Length="16" />
  <ResourceData Name="all" Length="64" />
  <NovelKind Name="first&lt;1&gt;" Length="50" />
  <NovelKind Name="second" Length="30" />
</ObjectNodes>