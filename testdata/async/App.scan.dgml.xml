<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Pump__Read" />
  <Node Id="2" Label="App_App_Pump__&lt;AsyncCallable&gt;App_App_Pump__Read" />
  <Node Id="3" Label="App_App_Pump__&lt;AsyncCallable&gt;App_App_Pump__Fill" />
  <Node Id="4" Label="Internal_CompilerGenerated__Module___&lt;Resume&gt;App_App_Pump__&lt;AsyncCallable&gt;App_App_Pump__Read" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="2" Target="3" Reason="call" />
  <Link Source="2" Target="4" Reason="reloc" />
 </Links>
</DirectedGraph>