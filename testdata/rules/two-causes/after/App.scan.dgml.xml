<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="App_App_Program__Make" />
  <Node Id="3" Label="App_App_Program__Show" />
  <Node Id="4" Label="_ZTV14Art_Art_Circle constructed" />
  <Node Id="5" Label="VirtualMethodUse [Art]Art.Shape.Draw()" />
  <Node Id="6" Label="(_ZTV14Art_Art_Circle constructed, VirtualMethodUse [Art]Art.Shape.Draw())" />
  <Node Id="7" Label="Art_Art_Circle__Draw" />
  <Node Id="8" Label="Art_Art_Pen__Curve" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="1" Target="3" Reason="call" />
  <Link Source="2" Target="3" Reason="call" />
  <Link Source="2" Target="4" Reason="newobj" />
  <Link Source="3" Target="5" Reason="callvirt" />
  <Link Source="4" Target="6" Reason="Primary" />
  <Link Source="5" Target="6" Reason="Secondary" />
  <Link Source="6" Target="7" Reason="Virtual method" />
  <Link Source="7" Target="8" Reason="call" />
 </Links>
</DirectedGraph>