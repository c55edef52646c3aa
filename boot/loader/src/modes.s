# The way from real mode into Rust, and the gate back to the BIOS.

.section .real.code, "ax"
.code16
loader_start:
    pushfw                          # An 8086 cannot clear flag 15, and a 286 cannot set 12 to 14.
    movw $0x7000, %ax
    pushw %ax
    popfw
    pushfw
    popw %ax
    popfw
    andw $0xF000, %ax
    jle refuse_cpu
    movl ${BIOS_STACK_TOP}, %esp
    movl $enter_rust, %esi

# Goes on at ESI in 32-bit protected mode, with interrupts off. ESP is left to the caller.
protect:
    cli
    cld
    lgdtl gdt_pointer
    movl %cr0, %eax
    orb $1, %al
    movl %eax, %cr0
    ljmpl ${CODE_32}, $protected

# It runs on an 8086, and the jumps to it are short.
refuse_cpu:
    movw $too_old, %bx

# Prints the string at BX on COM1, at 115200 8N1, and on screen, and stops.
refuse:
    cld
    sti
    movw $0x3FB, %dx
    movb $0x80, %al
    outb %al, %dx
    movb $0xF8, %dl
    movw $1, %ax
    outb %al, %dx
    incw %dx
    decw %ax
    outb %al, %dx
    movb $0xFB, %dl
    movb $3, %al
    outb %al, %dx
    movw %bx, %si
1:  movb $0xFD, %dl
    xorw %cx, %cx
2:  inb %dx, %al
    testb $0x20, %al
    loopz 2b
    movb $0xF8, %dl
    lodsb
    outb %al, %dx
    cmpb $0, (%si)
    jne 1b
    movw %bx, %si
    jmp stop

.section .gate.code, "ax"
.code32
protected:
    movw ${DATA_32}, %ax
    movl %eax, %ds
    movl %eax, %es
    movl %eax, %ss
    jmp *%esi

enter_rust:
    movl ${LOADER_STACK_TOP}, %esp
    movl $bss_start, %edi
    movl $bss_end, %ecx
    subl %edi, %ecx
    xorl %eax, %eax
    rep stosb
    call {main}

# extern "C" fn bios_gate(vector: u32). Paging must be off. It leaves our GDT loaded, and A20 on.
.global bios_gate
bios_gate:
    movl 4(%esp), %edx
    pushfl
    cli
    pushal
    movl %cr0, %eax
    pushl %eax
    subl $8, %esp
    sidtl (%esp)
    movl %esp, caller_stack
    lgdtl gdt_pointer
    lidtl real_idt_pointer
    ljmpl ${CODE_16}, $unprotect

.section .real.code, "ax"
.code16
unprotect:
    movw ${DATA_16}, %bx            # Real mode keeps the limits that segments had last.
    movw %bx, %ds
    movw %bx, %es
    movw %bx, %ss
    andb $~5, %al                   # Protection off, and the trap on floating point too.
    movl %eax, %cr0
    ljmpw $0, $1f
1:  xorw %ax, %ax
    movw %ax, %ds
    movw %ax, %ss
    movl ${BIOS_STACK_TOP}, %esp

    sti                             # What INT does, for a vector that is known only now.
    pushfw
    cli
    pushw %cs
    pushw $2f
    pushl (,%edx,4)
    movl {EAX}, %eax
    movl {EBX}, %ebx
    movl {ECX}, %ecx
    movl {EDX}, %edx
    movl {ESI}, %esi
    movl {EDI}, %edi
    movw {SEGMENT}, %es
    movw {SEGMENT}, %ds
    lretw

2:  pushw $0
    popw %ds
    pushfw
    popw {FLAGS}
    movl %eax, {EAX}
    movl %ebx, {EBX}
    movl %ecx, {ECX}
    movl %edx, {EDX}
    movl %esi, {ESI}
    movl %edi, {EDI}
    callw require_a20
    movl $back_from_bios, %esi
    jmp protect

.section .gate.code, "ax"
.code32
back_from_bios:
    movl caller_stack, %esp
    lidtl (%esp)
    addl $8, %esp
    popl %eax
    movl %eax, %cr0
    popal
    popfl
    ret

.section .real.data, "aw"
.balign 8
gdt:
    .quad 0
    .quad 0x00CF9B000000FFFF        # CODE_32
    .quad 0x00CF93000000FFFF        # DATA_32
    .quad 0x00009B000000FFFF        # CODE_16
    .quad 0x000093000000FFFF        # DATA_16
    .quad 0x00AF9B000000FFFF        # CODE_64
gdt_pointer:
    .word gdt_pointer - gdt - 1
    .long gdt
caller_stack:
    .long 0
real_idt_pointer:
    .word 256 * 4 - 1
    .long 0
too_old:
    .asciz "\r\nerror: Sector Zero cannot start: it needs a 386 or a later processor.\r\n"
