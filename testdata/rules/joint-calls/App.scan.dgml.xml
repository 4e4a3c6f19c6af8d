<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="Pdf_Pdf_Reader__Read" />
  <Node Id="3" Label="Pdf_Pdf_Engine__Run" />
  <Node Id="4" Label="Pdf_Pdf_Writer__Write" />
  <Node Id="5" Label="Csv_Csv_Reader__Read" />
  <Node Id="6" Label="Csv_Csv_Engine__Run" />
  <Node Id="7" Label="Csv_Csv_Writer__Write" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="2" Target="3" Reason="call" />
  <Link Source="1" Target="4" Reason="call" />
  <Link Source="4" Target="3" Reason="call" />
  <Link Source="1" Target="5" Reason="call" />
  <Link Source="5" Target="6" Reason="call" />
  <Link Source="1" Target="7" Reason="call" />
  <Link Source="7" Target="6" Reason="call" />
 </Links>
</DirectedGraph>