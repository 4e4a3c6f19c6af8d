<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="System_Text_Json_System_Text_Json_Serialization_Metadata_DefaultJsonTypeInfoResolver___ctor" />
  <Node Id="3" Label="Newtonsoft_Json_Newtonsoft_Json_JsonConvert__SerializeObject" />
  <Node Id="4" Label="S_P_Xml_System_Xml_Serialization_XmlSerializer___ctor" />
  <Node Id="5" Label="S_P_Xml_System_Xml_Serialization_XmlSerializer__Deserialize" />
  <Node Id="6" Label="S_P_DataContractSerialization_System_Runtime_Serialization_DataContractSerializer___ctor" />
  <Node Id="7" Label="S_P_DataContractSerialization_System_Runtime_Serialization_Json_DataContractJsonSerializer___ctor" />
  <Node Id="8" Label="Microsoft_Extensions_Hosting_Microsoft_Extensions_Hosting_Host__CreateDefaultBuilder" />
  <Node Id="9" Label="Microsoft_AspNetCore_Microsoft_AspNetCore_Builder_WebApplication__CreateBuilder" />
  <Node Id="10" Label="Microsoft_Extensions_Logging_EventLog_Microsoft_Extensions_Logging_EventLoggerFactoryExtensions__AddEventLog" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="newobj" />
  <Link Source="1" Target="3" Reason="call" />
  <Link Source="1" Target="4" Reason="newobj" />
  <Link Source="1" Target="5" Reason="call" />
  <Link Source="1" Target="6" Reason="newobj" />
  <Link Source="1" Target="7" Reason="newobj" />
  <Link Source="1" Target="8" Reason="call" />
  <Link Source="1" Target="9" Reason="call" />
  <Link Source="9" Target="10" Reason="call" />
 </Links>
</DirectedGraph>