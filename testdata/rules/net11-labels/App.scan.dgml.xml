<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="Struct marshaling data for [App]App.Header" />
  <Node Id="3" Label="Event metadata: [App]App.Pipe.Closed" />
  <Node Id="4" Label="Analysis characteristic: GenericVirtualMethodsPresent" />
  <Node Id="5" Label="_ZTV12App_App_Pipe constructed" />
  <Node Id="6" Label="VirtualMethodUse Async variant: [App]App.Sink.Flush()" />
  <Node Id="7" Label="(_ZTV12App_App_Pipe constructed, VirtualMethodUse Async variant: [App]App.Sink.Flush())" />
  <Node Id="8" Label="App_App_Pipe__Flush" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="Struct marshalling" />
  <Link Source="2" Target="3" Reason="reloc" />
  <Link Source="3" Target="4" Reason="reloc" />
  <Link Source="4" Target="5" Reason="reloc" />
  <Link Source="1" Target="6" Reason="callvirt" />
  <Link Source="5" Target="7" Reason="Primary" />
  <Link Source="6" Target="7" Reason="Secondary" />
  <Link Source="7" Target="8" Reason="Virtual method" />
 </Links>
</DirectedGraph>