<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="Lib_Lib_Parser__Parse" />
  <Node Id="3" Label="Lib_Lib_Rules___cctor" />
  <Node Id="4" Label="Lib_Lib_Rules__Check_0" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="1" Target="3" Reason="call" />
  <Link Source="2" Target="4" Reason="call" />
 </Links>
</DirectedGraph>