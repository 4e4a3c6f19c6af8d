<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="App_App_Rules__Check" />
  <Node Id="3" Label="_ZTV11App_App_Cat constructed" />
  <Node Id="4" Label="VirtualMethodUse [App]App.Pet.Speak()" />
  <Node Id="5" Label="(_ZTV11App_App_Cat constructed, VirtualMethodUse [App]App.Pet.Speak())" />
  <Node Id="6" Label="App_App_Cat__Speak" />
  <Node Id="7" Label="S_P_CoreLib_System_Collections_Generic_List_1&lt;Int32&gt;__Add" />
  <Node Id="8" Label="App_App_Program__Pick&lt;Int32&gt;" />
  <Node Id="9" Label="_ZTV52S_P_CoreLib_System_Collections_Generic_List_1&lt;Int32&gt; constructed" />
  <Node Id="10" Label="_ZTV18__MDArray&lt;Int32,2&gt; constructed" />
  <Node Id="11" Label="__Str_hello" />
  <Node Id="12" Label="__GCSTATICSApp_App_Program" />
  <Node Id="13" Label="__RuntimeFieldHandle_App_App_Program__Primes" />
  <Node Id="14" Label="Tentative method: S_P_CoreLib_System_Parser__Parse" />
  <Node Id="15" Label="S_P_CoreLib_System_Parser__Parse" />
  <Node Id="16" Label="S_P_CoreLib_System_Parser__Scan" />
  <Node Id="17" Label="App_App_Loop__Step" />
  <Node Id="18" Label="S_P_CoreLib_System_Parser__Scan" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="1" Target="3" Reason="newobj" />
  <Link Source="1" Target="4" Reason="callvirt" />
  <Link Source="3" Target="5" Reason="Primary" />
  <Link Source="4" Target="5" Reason="Secondary" />
  <Link Source="5" Target="6" Reason="Virtual method" />
  <Link Source="1" Target="7" Reason="reloc" />
  <Link Source="1" Target="8" Reason="reloc" />
  <Link Source="1" Target="9" Reason="reloc" />
  <Link Source="1" Target="10" Reason="reloc" />
  <Link Source="1" Target="11" Reason="reloc" />
  <Link Source="1" Target="12" Reason="reloc" />
  <Link Source="1" Target="13" Reason="reloc" />
  <Link Source="2" Target="14" Reason="call" />
  <Link Source="14" Target="15" Reason="body" />
  <Link Source="15" Target="18" Reason="call" />
  <Link Source="16" Target="17" Reason="call" />
  <Link Source="17" Target="16" Reason="call" />
 </Links>
</DirectedGraph>
