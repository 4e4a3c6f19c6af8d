<?xml version="1.0" encoding="utf-8"?>
<DirectedGraph>
 <Nodes>
  <Node Id="0" Label="Startup Code Main Method" />
  <Node Id="1" Label="App_App_Program__Main" />
  <Node Id="2" Label="Telemetry_Telemetry_Provider__Start" />
  <Node Id="3" Label="_ZTV76System_Diagnostics_DiagnosticSource_System_Diagnostics_Metrics_MeterListener constructed" />
  <Node Id="4" Label="Tentative instance method: System_Diagnostics_DiagnosticSource_System_Diagnostics_Metrics_MeterListener___ctor" />
  <Node Id="5" Label="(Tentative instance method: System_Diagnostics_DiagnosticSource_System_Diagnostics_Metrics_MeterListener___ctor, _ZTV76System_Diagnostics_DiagnosticSource_System_Diagnostics_Metrics_MeterListener constructed)" />
  <Node Id="6" Label="System_Diagnostics_DiagnosticSource_System_Diagnostics_Metrics_MeterListener___ctor" />
  <Node Id="7" Label="System_Diagnostics_DiagnosticSource_System_Diagnostics_Metrics_MeterListener__Start" />
  <Node Id="8" Label="_ZTV27S_P_CoreLib_System_DateTime constructed" />
  <Node Id="9" Label="S_P_CoreLib_System_DateTime__get_Now" />
  <Node Id="10" Label="S_P_CoreLib_System_TimeZoneInfo__GetLocalTimeZoneFromTzFile" />
  <Node Id="11" Label="Microsoft_Extensions_Logging_Microsoft_Extensions_Logging_Logger__Log" />
  <Node Id="12" Label="S_P_CoreLib_System_Globalization_CultureInfo___ctor" />
  <Node Id="13" Label="S_P_CoreLib_System_Globalization_GlobalizationMode__LoadAppLocalIcu" />
  <Node Id="14" Label="Cli_Cli_Parser__Run" />
  <Node Id="15" Label="Cli_Cli_Colours__Paint" />
  <Node Id="16" Label="Microsoft_CSharp_Microsoft_CSharp_RuntimeBinder_Binder__InvokeMember" />
  <Node Id="17" Label="System_Linq_Expressions_System_Runtime_CompilerServices_CallSiteBinder__BindCore" />
  <Node Id="18" Label="System_Linq_Expressions_System_Linq_Expressions_Interpreter_LightCompiler__CompileTop" />
  <Node Id="19" Label="App_App_Rules__Load" />
  <Node Id="20" Label="System_Text_RegularExpressions_System_Text_RegularExpressions_Regex___ctor" />
  <Node Id="21" Label="System_Text_RegularExpressions_System_Text_RegularExpressions_RegexParser__Parse" />
  <Node Id="22" Label="System_Text_RegularExpressions_System_Text_RegularExpressions_Symbolic_SymbolicRegexRunnerFactory___ctor" />
  <Node Id="23" Label="App_App_Rules__Check" />
  <Node Id="24" Label="System_Text_RegularExpressions_System_Text_RegularExpressions_Regex__IsMatch" />
  <Node Id="25" Label="App_App_Store__Save" />
  <Node Id="26" Label="System_Text_Json_System_Text_Json_JsonSerializer__Serialize" />
  <Node Id="27" Label="System_Text_Json_System_Text_Json_Serialization_Metadata_DefaultJsonTypeInfoResolver__get_DefaultInstance" />
  <Node Id="28" Label="App_App_Jobs__Left" />
  <Node Id="29" Label="Left_Left_Part__Run" />
  <Node Id="30" Label="Cli_Cli_Help__Show" />
  <Node Id="31" Label="S_P_CoreLib_System_Threading_Tasks_Task__Wait" />
  <Node Id="32" Label="S_P_CoreLib_System_Threading_Timer__Change" />
  <Node Id="33" Label="App_App_Jobs__Righ" />
  <Node Id="34" Label="Right_Right_Part__Run" />
 </Nodes>
 <Links>
  <Link Source="0" Target="1" Reason="" />
  <Link Source="1" Target="2" Reason="call" />
  <Link Source="2" Target="3" Reason="newobj" />
  <Link Source="2" Target="4" Reason="newobj" />
  <Link Source="4" Target="5" Reason="Primary" />
  <Link Source="3" Target="5" Reason="Secondary" />
  <Link Source="5" Target="6" Reason="Virtual method" />
  <Link Source="2" Target="7" Reason="call" />
  <Link Source="1" Target="8" Reason="call" />
  <Link Source="1" Target="9" Reason="call" />
  <Link Source="9" Target="10" Reason="call" />
  <Link Source="1" Target="11" Reason="call" />
  <Link Source="11" Target="12" Reason="call" />
  <Link Source="12" Target="13" Reason="call" />
  <Link Source="1" Target="14" Reason="call" />
  <Link Source="14" Target="15" Reason="call" />
  <Link Source="15" Target="16" Reason="call" />
  <Link Source="15" Target="17" Reason="call" />
  <Link Source="15" Target="18" Reason="call" />
  <Link Source="0" Target="18" Reason="call" />
  <Link Source="1" Target="19" Reason="call" />
  <Link Source="19" Target="20" Reason="call" />
  <Link Source="20" Target="21" Reason="call" />
  <Link Source="20" Target="22" Reason="call" />
  <Link Source="1" Target="23" Reason="call" />
  <Link Source="23" Target="24" Reason="call" />
  <Link Source="1" Target="25" Reason="call" />
  <Link Source="25" Target="26" Reason="call" />
  <Link Source="0" Target="27" Reason="call" />
  <Link Source="1" Target="28" Reason="call" />
  <Link Source="28" Target="29" Reason="call" />
  <Link Source="29" Target="30" Reason="call" />
  <Link Source="29" Target="31" Reason="call" />
  <Link Source="29" Target="32" Reason="call" />
  <Link Source="1" Target="33" Reason="call" />
  <Link Source="33" Target="34" Reason="call" />
  <Link Source="34" Target="30" Reason="call" />
  <Link Source="34" Target="31" Reason="call" />
  <Link Source="34" Target="32" Reason="call" />
 </Links>
</DirectedGraph>