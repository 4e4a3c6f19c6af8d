<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="_ZTV11App_App_Cat constructed" />
  <Node Id="3" Label="App_App_Cat__Speak" />
  <Node Id="4" Label="App_App_Program__Count" />
  <Node Id="5" Label="__Str_hello" />
  <Node Id="6" Label="__NONGCSTATICSApp_App_Rules" />
  <Node Id="7" Label="Type metadata: [App]App.Cat" />
  <Node Id="8" Label="Method metadata: [App]App.Cat.Speak()" />
  <Node Id="9" Label="Reflectable module: App, Version=1.0" />
  <Node Id="10" Label="Zip_Zip_Packer__Pack" />
  <Node Id="11" Label="_ZTV14Zip_Zip_Packer constructed" />
  <Node Id="12" Label="Type metadata: [Zip]Zip.Packer" />
  <Node Id="13" Label="Reflectable module: Zip, Version=1.0" />
  <Node Id="14" Label="Command line root" />
  <Node Id="15" Label="App_App_Program__Spare" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="newobj" />
  <Link Source="1" Target="3" Reason="call" />
  <Link Source="1" Target="4" Reason="call" />
  <Link Source="1" Target="5" Reason="ldstr" />
  <Link Source="1" Target="6" Reason="static" />
  <Link Source="2" Target="7" Reason="Reflectable type" />
  <Link Source="2" Target="8" Reason="Reflectable method" />
  <Link Source="7" Target="9" Reason="Containing module" />
  <Link Source="1" Target="10" Reason="call" />
  <Link Source="10" Target="11" Reason="newobj" />
  <Link Source="11" Target="12" Reason="Reflectable type" />
  <Link Source="12" Target="13" Reason="Containing module" />
  <Link Source="3" Target="5" Reason="ldstr" />
  <Link Source="14" Target="4" Reason="root" />
  <Link Source="14" Target="3" Reason="root" />
  <Link Source="14" Target="15" Reason="root" />
 </Links>
</DirectedGraph>