# One stub for each vector, which passes its number to Rust, and a table of their addresses.

.set INVALID_OPCODE, 6

.section .rodata.interrupt_stubs, "a"
.balign 4
.global interrupt_stubs
interrupt_stubs:

.set vector, 0
.rept {VECTORS}
.text
1:
.if vector == INVALID_OPCODE
    jmp emulate_bswap
.elseif vector < {FIRST_IRQ_VECTOR}
    movl $vector, %eax
    jmp exception
.else
    pushal
    movl $vector - {FIRST_IRQ_VECTOR}, %eax
    jmp irq
.endif
.section .rodata.interrupt_stubs, "a"
    .long 1b
.set vector, vector + 1
.endr

# Calls a function with EAX and the old stack pointer, which EBX keeps.
.macro call_aligned function
    movl %esp, %ebx
    andl $-16, %esp
    subl $8, %esp
    pushl %ebx
    pushl %eax
    cld
    call \function
.endm

.text
# The compiler uses `bswap` whatever the CPU, and a 386 lacks it. It is 0F C8 for EAX up to 0F CF
# for EDI, and `pushal` leaves the registers in the opposite order, below the instruction's address.
emulate_bswap:
    pushal
    movl 32(%esp), %esi
    movzwl (%esi), %edx
    xchgb %dl, %dh
    movl $0x0FCF, %eax
    subl %edx, %eax
    cmpl $7, %eax
    ja 1f
    movl (%esp,%eax,4), %edx
    xchgb %dl, %dh
    roll $16, %edx
    xchgb %dl, %dh
    movl %edx, (%esp,%eax,4)
    addl $2, 32(%esp)
    popal
    iretl
1:  popal
    movl $INVALID_OPCODE, %eax

exception:
    call_aligned {on_exception}

irq:
    call_aligned {on_irq}
    movl %ebx, %esp
    popal
    iretl

# The loader jumps here, and its stack starts afresh.
.global _start
_start:
    movl ${STACK_TOP}, %esp
    call {start}
