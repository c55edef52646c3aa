# The memory functions of C. In Rust they would compile to calls of themselves.

.text
.global memcpy, memmove, memset, memcmp, bcmp, _Unwind_Resume, rust_eh_personality

.macro take_arguments
    pushl %edi
    pushl %esi
    movl 12(%esp), %edi
    movl 16(%esp), %esi
    movl 20(%esp), %ecx
.endm

# Does ECX bytes in words of four, and then the odd ones.
.macro in_words operation
    movl %ecx, %edx
    shrl $2, %ecx
    rep \operation\()l
    movl %edx, %ecx
    andl $3, %ecx
    rep \operation\()b
.endm

.macro give result
    movl \result, %eax
    popl %esi
    popl %edi
    ret
.endm

memcpy:
memmove:
    take_arguments
    movl %edi, %eax
    subl %esi, %eax
    cmpl %ecx, %eax
    jb 1f
    in_words movs
    give 12(%esp)

1:  leal -4(%esi,%ecx), %esi        # The copy would overtake its source, so it goes downwards.
    leal -4(%edi,%ecx), %edi
    std
    movl %ecx, %edx
    shrl $2, %ecx
    rep movsl
    addl $3, %esi
    addl $3, %edi
    movl %edx, %ecx
    andl $3, %ecx
    rep movsb
    cld
    give 12(%esp)

memset:
    take_arguments
    movl %esi, %eax
    movb %al, %ah
    movl %eax, %edx
    shll $16, %eax
    movw %dx, %ax
    in_words stos
    give 12(%esp)

memcmp:
bcmp:
    take_arguments
    xorl %edx, %edx
    repe cmpsb
    je 1f
    setb %dl
    leal -1(%edx,%edx), %edx
1:  give %edx

# The standard library was built to unwind, but a panic here stops the machine.
_Unwind_Resume:
rust_eh_personality:
    hlt
    jmp _Unwind_Resume
