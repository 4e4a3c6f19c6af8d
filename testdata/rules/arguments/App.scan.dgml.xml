<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="S_P_CoreLib_System_Collections_Generic_List_1&lt;Pdf_Pdf_Page&gt;__Add" />
  <Node Id="3" Label="Pdf_Pdf_Page___ctor" />
  <Node Id="4" Label="_ZTV12Pdf_Pdf_Page constructed" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="1" Target="3" Reason="call" />
  <Link Source="1" Target="4" Reason="newobj" />
  <Link Source="2" Target="4" Reason="reloc" />
 </Links>
</DirectedGraph>