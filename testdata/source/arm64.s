// Add gains a check. That moves Main's callee and its data, but does not change it.
.p2align 2
.globl _Shop_Shop_Cart__Add
_Shop_Shop_Cart__Add:
    stp x29, x30, [sp, -16]!
#ifdef after
    cbz x0, 1f
#endif
    ldaddal w1, w2, [x0]
    ldapr x3, [x0]
    casal x1, x2, [x0]
    swpalb w1, w2, [x0]
1:  ldp x29, x30, [sp], 16
    ret

.globl _Shop_Shop_Program__Main
_Shop_Shop_Program__Main:
    adrp x0, __ZTV14Shop_Shop_Cart@PAGE
    add x0, x0, __ZTV14Shop_Shop_Cart@PAGEOFF
    ldr d0, 2f
    bl _Shop_Shop_Cart__Add
    ret
2:  .quad 0xd65f03c0d65f03c0

.data
#ifdef after
.zero 5000
#endif
.globl __ZTV14Shop_Shop_Cart
__ZTV14Shop_Shop_Cart: .zero 24
.section __TEXT,__managedcode,regular,pure_instructions
.globl _S_P_CoreLib_System_Object__ToString
_S_P_CoreLib_System_Object__ToString:
    ret
