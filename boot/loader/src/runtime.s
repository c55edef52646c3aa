# The memory functions of C, small rather than fast. In Rust they would compile to calls of themselves.

.text
.global memcpy, memmove, memset, memcmp, bcmp, _Unwind_Resume, rust_eh_personality

.macro take_arguments
    pushl %edi
    pushl %esi
    movl 12(%esp), %edi
    movl 16(%esp), %esi
    movl 20(%esp), %ecx
.endm

memcpy:
memmove:
    take_arguments
    cmpl %esi, %edi
    jbe 1f
    leal -1(%esi,%ecx), %esi        # Copy from the top down, in case the two overlap.
    leal -1(%edi,%ecx), %edi
    std
1:  rep movsb
    cld
    jmp 2f

memset:
    take_arguments
    movl %esi, %eax
    rep stosb
2:  movl 12(%esp), %eax
    jmp 3f

memcmp:
bcmp:
    take_arguments
    xorl %eax, %eax
    repe cmpsb
    je 3f
    setb %al
    leal -1(%eax,%eax), %eax
3:  popl %esi
    popl %edi
    ret

# The standard library was built to unwind, but a panic here stops the machine.
_Unwind_Resume:
rust_eh_personality:
    hlt
    jmp _Unwind_Resume
