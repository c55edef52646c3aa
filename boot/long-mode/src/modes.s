# Into long mode, and out again for as long as a BIOS call lasts.

.set EFER, 0xC0000080
.set EFER_LONG_MODE, 1 << 8
.set CR0_PAGING, 1 << 31
.set CR4_PAE, 1 << 5

.section .legacy.code, "ax"
.code32
# The loader jumps here with the page tables made and the kernel's entry in EDI.
.global start
start:
    sgdtl loader_gdt_pointer
    movl {BIOS_GATE}, %eax
    movl %eax, loader_bios_gate
    movl $bios_gate, {BIOS_GATE}
    movl $enter_rust, %esi

# Goes on at ESI in long mode.
lengthen:
    movl %cr4, %eax
    orl $CR4_PAE, %eax
    movl %eax, %cr4
    movl ${PAGE_TABLES}, %eax
    movl %eax, %cr3
    movl $EFER, %ecx
    rdmsr
    orl $EFER_LONG_MODE, %eax
    wrmsr
    movl %cr0, %eax
    orl $CR0_PAGING, %eax
    movl %eax, %cr0
    pushl ${CODE_64}
    pushl %esi
    lretl

# Leaves long mode, and has the loader call vector EDI.
shorten:
    movw ${DATA_32}, %ax
    movl %eax, %ds
    movl %eax, %es
    movl %eax, %ss
    movl %cr0, %eax
    andl $CR0_PAGING - 1, %eax
    movl %eax, %cr0
    movl $EFER, %ecx
    rdmsr
    andl $~EFER_LONG_MODE, %eax
    wrmsr
    pushl %edi
    call *loader_bios_gate
    popl %edi
    movl $back_from_bios, %esi
    jmp lengthen

.text
.code64
enter_rust:
    movl ${STACK_TOP}, %esp
    movl %edi, %edi                 # The upper halves of registers are undefined after the switch.
    call {main}

# extern "C" fn bios_gate(vector: u32). The stack must be below 4 GiB, mapped to itself.
bios_gate:
    pushfq
    cli
.irp register, rbx, rbp, r12, r13, r14, r15
    pushq %\register
.endr
    movl %cs, %eax
    pushq %rax
    pushq $1f
    movl %ss, %eax
    pushq %rax
    subq $32, %rsp
    sgdtq (%rsp)
    sidtq 16(%rsp)
    lgdtq loader_gdt_pointer
    pushq ${CODE_32}
    pushq $shorten
    lretq

back_from_bios:
    movl %esp, %esp
    lgdtq (%rsp)
    lidtq 16(%rsp)
    addq $32, %rsp
    popq %rax
    movl %eax, %ss
    lretq
1:
.irp register, r15, r14, r13, r12, rbp, rbx
    popq %\register
.endr
    popfq
    retq

.lcomm loader_gdt_pointer, 10
.lcomm loader_bios_gate, 4
