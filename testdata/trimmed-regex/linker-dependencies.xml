<?xml version="1.0" encoding="utf-8"?>
<dependencies version="1.2">
	<edge mark="1" b="Assembly:Shop, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null" e="TypeDef:Shop.Program" />
	<edge mark="1" b="TypeDef:Shop.Program" e="Method:System.Void Shop.Program::Main(System.String[])" />
	<edge mark="1" b="TypeDef:Shop.Program" e="Module:Shop.dll" />
	<edge mark="1" b="Module:Shop.dll" e="Assembly:Shop, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null" />
	<edge mark="1" b="TypeDef:Shop.Program" e="TypeDef:System.Object" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="TypeDef:Shop.Program" />
	<edge b="Method:System.Void Shop.Program::Main(System.String[])" e="TypeSpec:System.String[]" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="TypeDef:System.Void" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="TypeDef:Shop.Cart" />
	<edge mark="1" b="TypeDef:Shop.Cart" e="Module:Shop.dll" />
	<edge mark="1" b="TypeDef:Shop.Cart" e="TypeDef:System.Object" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.Void Shop.Cart::.ctor()" />
	<edge mark="1" b="Method:System.Void Shop.Cart::.ctor()" e="TypeDef:Shop.Cart" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.Int32 System.String::get_Length()" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="TypeDef:Shop.Cart" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.String Shop.Receipt::Render(Shop.Cart)" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="TypeDef:Shop.Receipt" />
	<edge mark="1" b="TypeDef:Shop.Receipt" e="Module:Shop.dll" />
	<edge mark="1" b="TypeDef:Shop.Receipt" e="TypeDef:System.Object" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.Void System.Console::WriteLine(System.String)" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.Int32 Shop.Cart::Total()" />
	<edge mark="1" b="Method:System.Int32 Shop.Cart::Total()" e="TypeDef:Shop.Cart" />
	<edge mark="1" b="Method:System.Void Shop.Program::Main(System.String[])" e="Method:System.String Shop.Tax::Apply(System.Int32)" />
	<edge mark="1" b="Method:System.String Shop.Tax::Apply(System.Int32)" e="TypeDef:Shop.Tax" />
	<edge mark="1" b="TypeDef:Shop.Tax" e="Module:Shop.dll" />
	<edge mark="1" b="TypeDef:Shop.Tax" e="TypeDef:System.Object" />
	<edge b="Method:System.Void Shop.Cart::.ctor()" e="TypeDef:Shop.Cart" />
	<edge mark="1" b="Method:System.Void Shop.Cart::.ctor()" e="TypeDef:System.Void" />
	<edge b="Method:System.Void Shop.Cart::.ctor()" e="MemberRef:System.Void System.Collections.Generic.List`1&lt;Shop.Item&gt;::.ctor()" />
	<edge mark="1" b="TypeSpec:System.Collections.Generic.List`1&lt;Shop.Item&gt;" e="TypeDef:Shop.Item" />
	<edge mark="1" b="TypeDef:Shop.Item" e="Module:Shop.dll" />
	<edge mark="1" b="TypeDef:Shop.Item" e="TypeDef:System.Object" />
	<edge b="MemberRef:System.Void System.Collections.Generic.List`1&lt;Shop.Item&gt;::.ctor()" e="TypeSpec:System.Collections.Generic.List`1&lt;Shop.Item&gt;" />
	<edge mark="1" b="TypeSpec:System.Collections.Generic.List`1&lt;Shop.Item&gt;" e="TypeDef:System.Collections.Generic.List`1" />
	<edge mark="1" b="MemberRef:System.Void System.Collections.Generic.List`1&lt;Shop.Item&gt;::.ctor()" e="Method:System.Void System.Collections.Generic.List`1::.ctor()" />
	<edge mark="1" b="Method:System.Void Shop.Cart::.ctor()" e="Field:System.Collections.Generic.List`1&lt;Shop.Item&gt; Shop.Cart::items" />
	<edge mark="1" b="Field:System.Collections.Generic.List`1&lt;Shop.Item&gt; Shop.Cart::items" e="TypeDef:Shop.Cart" />
	<edge b="Field:System.Collections.Generic.List`1&lt;Shop.Item&gt; Shop.Cart::items" e="TypeSpec:System.Collections.Generic.List`1&lt;Shop.Item&gt;" />
	<edge mark="1" b="Method:System.Void Shop.Cart::.ctor()" e="Method:System.Void System.Object::.ctor()" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="TypeDef:System.Void" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="Method:System.Boolean Shop.Validator::IsName(System.String)" />
	<edge mark="1" b="Method:System.Boolean Shop.Validator::IsName(System.String)" e="TypeDef:Shop.Validator" />
	<edge mark="1" b="TypeDef:Shop.Validator" e="Module:Shop.dll" />
	<edge mark="1" b="TypeDef:Shop.Validator" e="TypeDef:System.Object" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="Method:System.Void System.ArgumentException::.ctor(System.String)" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="Field:System.Collections.Generic.List`1&lt;Shop.Item&gt; Shop.Cart::items" />
	<edge mark="1" b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="TypeDef:Shop.Item" />
	<edge b="Method:System.Void Shop.Cart::Add(System.String,System.Int32)" e="MemberRef:System.Void System.Collections.Generic.List`1&lt;Shop.Item&gt;::Add(!0)" />
	<edge b="MemberRef:System.Void System.Collections.Generic.List`1&lt;Shop.Item&gt;::Add(!0)" e="TypeSpec:System.Collections.Generic.List`1&lt;Shop.Item&gt;" />
	<edge mark="1" b="MemberRef:System.Void System.Collections.Generic.List`1&lt;Shop.Item&gt;::Add(!0)" e="Method:System.Void System.Collections.Generic.List`1::Add(T)" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="TypeDef:Shop.Cart" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="Method:System.Int32 Shop.Cart::Total()" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="Method:System.String System.Int32::ToString()" />
	<edge mark="1" b="Method:System.String Shop.Receipt::Render(Shop.Cart)" e="Method:System.String System.String::Concat(System.String,System.String)" />
	<edge mark="1" b="Method:System.Int32 Shop.Cart::Total()" e="TypeDef:System.Int32" />
	<edge mark="1" b="TypeSpec:System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;" e="TypeDef:Shop.Item" />
	<edge b="Method:System.Int32 Shop.Cart::Total()" e="TypeSpec:System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;" />
	<edge mark="1" b="TypeSpec:System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;" e="TypeDef:System.Collections.Generic.List`1/Enumerator" />
	<edge mark="1" b="Method:System.Int32 Shop.Cart::Total()" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.Int32 Shop.Cart::Total()" e="Field:System.Collections.Generic.List`1&lt;Shop.Item&gt; Shop.Cart::items" />
	<edge b="Method:System.Int32 Shop.Cart::Total()" e="MemberRef:System.Collections.Generic.List`1/Enumerator&lt;!0&gt; System.Collections.Generic.List`1&lt;Shop.Item&gt;::GetEnumerator()" />
	<edge b="MemberRef:System.Collections.Generic.List`1/Enumerator&lt;!0&gt; System.Collections.Generic.List`1&lt;Shop.Item&gt;::GetEnumerator()" e="TypeSpec:System.Collections.Generic.List`1&lt;Shop.Item&gt;" />
	<edge mark="1" b="MemberRef:System.Collections.Generic.List`1/Enumerator&lt;!0&gt; System.Collections.Generic.List`1&lt;Shop.Item&gt;::GetEnumerator()" e="Method:System.Collections.Generic.List`1/Enumerator&lt;T&gt; System.Collections.Generic.List`1::GetEnumerator()" />
	<edge b="Method:System.Int32 Shop.Cart::Total()" e="MemberRef:!0 System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;::get_Current()" />
	<edge b="MemberRef:!0 System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;::get_Current()" e="TypeSpec:System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;" />
	<edge mark="1" b="MemberRef:!0 System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;::get_Current()" e="Method:T System.Collections.Generic.List`1/Enumerator::get_Current()" />
	<edge mark="1" b="Method:System.Int32 Shop.Cart::Total()" e="Method:System.Int32 Shop.Item::get_Cents()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::get_Cents()" e="TypeDef:Shop.Item" />
	<edge b="Method:System.Int32 Shop.Cart::Total()" e="MemberRef:System.Boolean System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;::MoveNext()" />
	<edge b="MemberRef:System.Boolean System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;::MoveNext()" e="TypeSpec:System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;" />
	<edge mark="1" b="MemberRef:System.Boolean System.Collections.Generic.List`1/Enumerator&lt;Shop.Item&gt;::MoveNext()" e="Method:System.Boolean System.Collections.Generic.List`1/Enumerator::MoveNext()" />
	<edge mark="1" b="Method:System.Int32 Shop.Cart::Total()" e="Method:System.Void System.IDisposable::Dispose()" />
	<edge mark="1" b="Method:System.String Shop.Tax::Apply(System.Int32)" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.String Shop.Tax::Apply(System.Int32)" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.String Shop.Tax::Apply(System.Int32)" e="Method:System.String System.Int32::ToString()" />
	<edge mark="1" b="Method:System.Boolean Shop.Validator::IsName(System.String)" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.Boolean Shop.Validator::IsName(System.String)" e="TypeDef:System.Boolean" />
	<edge mark="1" b="Method:System.Boolean Shop.Validator::IsName(System.String)" e="Method:System.Boolean System.Text.RegularExpressions.Regex::IsMatch(System.String,System.String)" />
	<edge mark="1" b="TypeSpec:System.IEquatable`1&lt;Shop.Item&gt;" e="TypeDef:Shop.Item" />
	<edge mark="1" b="TypeSpec:System.IEquatable`1&lt;Shop.Item&gt;" e="TypeDef:System.IEquatable`1" />
	<edge mark="1" b="TypeDef:Shop.Item" e="Method:System.String Shop.Item::ToString()" />
	<edge mark="1" b="TypeDef:Shop.Item" e="Method:System.Int32 Shop.Item::GetHashCode()" />
	<edge mark="1" b="TypeDef:Shop.Item" e="Method:System.Boolean Shop.Item::Equals(System.Object)" />
	<edge b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="TypeDef:System.Void" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="Field:System.String Shop.Item::&lt;Name&gt;k__BackingField" />
	<edge mark="1" b="Field:System.String Shop.Item::&lt;Name&gt;k__BackingField" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Field:System.String Shop.Item::&lt;Name&gt;k__BackingField" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="Field:System.Int32 Shop.Item::&lt;Cents&gt;k__BackingField" />
	<edge mark="1" b="Field:System.Int32 Shop.Item::&lt;Cents&gt;k__BackingField" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Field:System.Int32 Shop.Item::&lt;Cents&gt;k__BackingField" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.Void Shop.Item::.ctor(System.String,System.Int32)" e="Method:System.Void System.Object::.ctor()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::get_Cents()" e="Property:System.Int32 Shop.Item::Cents()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::get_Cents()" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::get_Cents()" e="Field:System.Int32 Shop.Item::&lt;Cents&gt;k__BackingField" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="Method:System.String System.Object::ToString()" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="TypeDef:System.Text.StringBuilder" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="Method:System.Void System.Text.StringBuilder::.ctor()" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="Method:System.Text.StringBuilder System.Text.StringBuilder::Append(System.String)" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.String Shop.Item::ToString()" e="Method:System.Text.StringBuilder System.Text.StringBuilder::Append(System.Char)" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::GetHashCode()" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::GetHashCode()" e="Method:System.Int32 System.Object::GetHashCode()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::GetHashCode()" e="TypeDef:System.Int32" />
	<edge b="Method:System.Int32 Shop.Item::GetHashCode()" e="MemberRef:System.Collections.Generic.EqualityComparer`1&lt;!0&gt; System.Collections.Generic.EqualityComparer`1&lt;System.Type&gt;::get_Default()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::GetHashCode()" e="Method:System.Type Shop.Item::get_EqualityContract()" />
	<edge mark="1" b="Method:System.Type Shop.Item::get_EqualityContract()" e="TypeDef:Shop.Item" />
	<edge b="Method:System.Int32 Shop.Item::GetHashCode()" e="MemberRef:System.Int32 System.Collections.Generic.EqualityComparer`1&lt;System.Type&gt;::GetHashCode(!0)" />
	<edge b="Method:System.Int32 Shop.Item::GetHashCode()" e="MemberRef:System.Collections.Generic.EqualityComparer`1&lt;!0&gt; System.Collections.Generic.EqualityComparer`1&lt;System.String&gt;::get_Default()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::GetHashCode()" e="Field:System.String Shop.Item::&lt;Name&gt;k__BackingField" />
	<edge b="Method:System.Int32 Shop.Item::GetHashCode()" e="MemberRef:System.Int32 System.Collections.Generic.EqualityComparer`1&lt;System.String&gt;::GetHashCode(!0)" />
	<edge b="Method:System.Int32 Shop.Item::GetHashCode()" e="MemberRef:System.Collections.Generic.EqualityComparer`1&lt;!0&gt; System.Collections.Generic.EqualityComparer`1&lt;System.Int32&gt;::get_Default()" />
	<edge mark="1" b="Method:System.Int32 Shop.Item::GetHashCode()" e="Field:System.Int32 Shop.Item::&lt;Cents&gt;k__BackingField" />
	<edge b="Method:System.Int32 Shop.Item::GetHashCode()" e="MemberRef:System.Int32 System.Collections.Generic.EqualityComparer`1&lt;System.Int32&gt;::GetHashCode(!0)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(System.Object)" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(System.Object)" e="TypeDef:System.Object" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(System.Object)" e="Method:System.Boolean System.Object::Equals(System.Object)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(System.Object)" e="TypeDef:System.Boolean" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(System.Object)" e="Method:System.Boolean Shop.Item::Equals(Shop.Item)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="TypeDef:System.Text.StringBuilder" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="TypeDef:System.Boolean" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="TypeDef:System.Int32" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="Method:System.Void System.Runtime.CompilerServices.RuntimeHelpers::EnsureSufficientExecutionStack()" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="Method:System.Text.StringBuilder System.Text.StringBuilder::Append(System.String)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="Method:System.String Shop.Item::get_Name()" />
	<edge mark="1" b="Method:System.String Shop.Item::get_Name()" e="TypeDef:Shop.Item" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="Method:System.Text.StringBuilder System.Text.StringBuilder::Append(System.Object)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="Method:System.Int32 Shop.Item::get_Cents()" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::PrintMembers(System.Text.StringBuilder)" e="Method:System.String System.Object::ToString()" />
	<edge mark="1" b="Method:System.Type Shop.Item::get_EqualityContract()" e="Property:System.Type Shop.Item::EqualityContract()" />
	<edge mark="1" b="Method:System.Type Shop.Item::get_EqualityContract()" e="TypeDef:System.Type" />
	<edge mark="1" b="Method:System.Type Shop.Item::get_EqualityContract()" e="Method:System.Type System.Type::GetTypeFromHandle(System.RuntimeTypeHandle)" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="TypeDef:System.Boolean" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="Method:System.Type Shop.Item::get_EqualityContract()" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="Method:System.Boolean System.Type::op_Equality(System.Type,System.Type)" />
	<edge b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="MemberRef:System.Collections.Generic.EqualityComparer`1&lt;!0&gt; System.Collections.Generic.EqualityComparer`1&lt;System.String&gt;::get_Default()" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="Field:System.String Shop.Item::&lt;Name&gt;k__BackingField" />
	<edge b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="MemberRef:System.Boolean System.Collections.Generic.EqualityComparer`1&lt;System.String&gt;::Equals(!0,!0)" />
	<edge b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="MemberRef:System.Collections.Generic.EqualityComparer`1&lt;!0&gt; System.Collections.Generic.EqualityComparer`1&lt;System.Int32&gt;::get_Default()" />
	<edge mark="1" b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="Field:System.Int32 Shop.Item::&lt;Cents&gt;k__BackingField" />
	<edge b="Method:System.Boolean Shop.Item::Equals(Shop.Item)" e="MemberRef:System.Boolean System.Collections.Generic.EqualityComparer`1&lt;System.Int32&gt;::Equals(!0,!0)" />
	<edge mark="1" b="Method:System.String Shop.Item::get_Name()" e="Property:System.String Shop.Item::Name()" />
	<edge mark="1" b="Method:System.String Shop.Item::get_Name()" e="TypeDef:System.String" />
	<edge mark="1" b="Method:System.String Shop.Item::get_Name()" e="Field:System.String Shop.Item::&lt;Name&gt;k__BackingField" />
</dependencies>