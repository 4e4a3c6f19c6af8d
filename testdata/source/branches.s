// The path that returns first overwrites x1. At the branch's target, x1 still has Cart's page.
.p2align 2
.globl _Shop_Shop_Program__Main
_Shop_Shop_Program__Main:
    adrp x1, __ZTV14Shop_Shop_Cart@PAGE
    cbz x0, 1f
    add x1, x1, __ZTV14Shop_Shop_Cart@PAGEOFF
    ret
1:  add x0, x1, __ZTV14Shop_Shop_Cart@PAGEOFF
    ret

.data
.zero 16
.globl __ZTV14Shop_Shop_Cart
__ZTV14Shop_Shop_Cart: .zero 24
.section __TEXT,__managedcode,regular,pure_instructions
.globl _S_P_CoreLib_System_Object__ToString
_S_P_CoreLib_System_Object__ToString:
    ret
