<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="S_P_Xml_System_Xml_XmlDownloadManager__GetStream" />
  <Node Id="3" Label="Net_Net_Address__Print" />
  <Node Id="4" Label="_ZTV11App_App_Cat constructed" />
  <Node Id="5" Label="Net_Net_Downloader__Fetch" />
  <Node Id="6" Label="Net_Net_Address__Parse" />
  <Node Id="7" Label="VirtualMethodUse [System.Private.CoreLib]System.Object.ToString()" />
  <Node Id="8" Label="(_ZTV11App_App_Cat constructed, VirtualMethodUse [System.Private.CoreLib]System.Object.ToString())" />
  <Node Id="9" Label="App_App_Cat__ToString" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="1" Target="3" Reason="call" />
  <Link Source="1" Target="4" Reason="newobj" />
  <Link Source="2" Target="5" Reason="call" />
  <Link Source="2" Target="6" Reason="call" />
  <Link Source="2" Target="7" Reason="callvirt" />
  <Link Source="4" Target="8" Reason="Primary" />
  <Link Source="7" Target="8" Reason="Secondary" />
  <Link Source="8" Target="9" Reason="Virtual method" />
 </Links>
</DirectedGraph>