// Two methods gain the same check. That moves Main's callees and its data, but does not change it.
.intel_syntax noprefix
.macro begin name
.p2align 4
.globl \name
.type \name, @function
\name:
.endm
.macro finish name
.size \name, . - \name
.endm
.macro check
#ifdef after
    test rdi, rdi
    je Shop_Shop_Validator__IsName
#endif
.endm

begin Shop_Shop_Cart__Add
    push rbx
    check
    mov rbx, rdi
    call Shop_Shop_Validator__IsName
    pop rbx
    ret
finish Shop_Shop_Cart__Add

begin Shop_Shop_Cart__Total
    xor eax, eax
    check
1:  add eax, dword ptr [rdi + 8]
    dec esi
    jne 1b
    ret
finish Shop_Shop_Cart__Total

begin Shop_Shop_Validator__IsName
    mov eax, 1
    ret
finish Shop_Shop_Validator__IsName

begin Shop_Shop_Receipt__Render
#ifdef after
    jmp Shop_Shop_Cart__Add
#else
    jmp Shop_Shop_Cart__Total
#endif
finish Shop_Shop_Receipt__Render

begin Shop_Shop_Program__Main
    lea rdi, [rip + _ZTV14Shop_Shop_Cart]
    call Shop_Shop_Cart__Add
    call Shop_Shop_Cart__Total
    ret
    .byte 0x06
finish Shop_Shop_Program__Main

.data
#ifdef after
.zero 64
#endif
.globl _ZTV14Shop_Shop_Cart
.type _ZTV14Shop_Shop_Cart, @object
_ZTV14Shop_Shop_Cart: .zero 24
finish _ZTV14Shop_Shop_Cart
.section __managedcode, "ax"
begin S_P_CoreLib_System_Object__ToString
    ret
finish S_P_CoreLib_System_Object__ToString
