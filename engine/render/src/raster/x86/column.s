# One column. It keeps no register but sp.
#
#   ax   the light row      ecx  rows, 1 to 200        edx  the first row's place in the texels
#   bx   the texels         di   the top pixel         ebp  the step, under 256 texels
#                                                      esi  the texels' length, in the same units

# Adds a label's address to a register. Only x86-64 needs the second one.
.macro add_address register, label, spare
    .if {WORD} == 8
        lea \spare, [rip + \label]
        add \register, \spare
    .else
        add \register, offset \label
    .endif
.endm

.Lcolumn:
    cmp edx, esi
    jae .Lstarts_outside
.Lstarts_inside:
    push \cx
    dec ecx
    imul ecx, ebp
    add ecx, edx
    cmp ecx, esi
    pop \cx
    jae .Lwraps

# From here on, bx is the texel and the top of edx is how far into it the pixel lies.
.Lfits:
    ror edx, 16
    movzx esi, dx
    add \bx, \si
    lea esi, [\cx + \cx * 4]
    shl esi, 6
    add \si, \di                    # The pixel below the last.
    cmp ebp, 0x8000
    jbe .Lmagnified
    cmp ebp, 0x10000
    je .Lunscaled

# There is a step for each row of the screen, and a column jumps in part-way. The carry out of the
# fraction moves the pointer on. No address is used straight after it is written: a 486 would stall.
.Lscaled:
    mov \di, \si
    imul \cx, \cx, -(13 + {WORD} / 4)
    add_address \cx, .Lscaled_end, \si
    mov esi, ebp
    shr esi, 16
    shl ebp, 16
    jmp \cx
.set .Lrows_left, {HEIGHT}
.rept {HEIGHT}
    mov al, [\bx]
    add edx, ebp
    mov al, [\ax]
    adc \bx, \si
    mov [\di - {WIDTH} * .Lrows_left], al
    .set .Lrows_left, .Lrows_left - 1
.endr
.Lscaled_end:
    ret

# The same with one texel to a pixel. The 256 makes every offset, and so every step, equally long.
.Lunscaled:
    mov \di, \si
    lea \bx, [\bx + \cx + 256]
    imul \cx, \cx, -14
    add_address \cx, .Lunscaled_end, \si
    jmp \cx
.set .Lrows_left, {HEIGHT}
.rept {HEIGHT}
    mov al, [\bx - 256 - .Lrows_left]
    mov al, [\ax]
    mov [\di - {WIDTH} * .Lrows_left], al
    .set .Lrows_left, .Lrows_left - 1
.endr
.Lunscaled_end:
    ret

# Rounding can start a column a hair above its texture, which should not show the far end.
.Lstarts_outside:
    push \ax
    mov eax, edx
    xor edx, edx
    cmp eax, -{HAIR}
    jae 2f
    cdq
    idiv esi
    test edx, edx
    jns 2f
    add edx, esi
2:  pop \ax
    jmp .Lstarts_inside

# Draws as far as the texels reach, and starts again with the rest.
.Lwraps:
    push \bx
    push \bp
    push \si
    push \ax
    lea eax, [\si - 1]
    sub eax, edx
    mov esi, edx
    xor edx, edx
    div ebp
    inc eax                         # The rows that fit.
    sub ecx, eax
    push \cx
    not edx
    add edx, ebp                    # How far the next one overshoots.
    push \dx
    mov ecx, eax
    mov edx, esi
    mov \ax, [\sp + 2 * {WORD}]
    call .Lfits
    .irp register, \dx, \cx, \ax, \si, \bp, \bx
        pop \register
    .endr
    jmp .Lcolumn

# With two or more pixels to a texel it is quicker to go by texels, and light each one once. A
# texel covers a run of pixels, and has room for one more if edx is less than what the run's steps
# leave of a texel. Those that the column's ends cut short are drawn pixel by pixel.
#
#   ecx  the step      ebp  what is left      si   the pixel below the last
.set .Llongest_run, 16
.Lmagnified:
    cmp ecx, 2 * .Llongest_run      # A shorter column would not repay the division.
    jb .Lscaled
    cmp ebp, 0x10000 / (.Llongest_run + 1)
    jbe .Lscaled
    push \ax
    push \dx
    mov eax, 0x10000
    xor edx, edx
    div ebp
    shl eax, 8
    sub ah, 2
    add_address \ax, .Lruns, \cx
    mov ecx, ebp
    shl ecx, 16
    mov ebp, edx
    shl ebp, 16
    pop \dx
    push \ax
    mov \ax, [\sp + {WORD}]
    mov al, [\bx]
    inc \bx
    mov al, [\ax]
2:  mov [\di], al
    add \di, {WIDTH}
    add edx, ecx
    jnc 2b
    jmp [\sp]

.Llast_texels:
    mov al, [\bx]
    inc \bx
    mov al, [\ax]
2:  mov [\di], al
    add \di, {WIDTH}
    cmp \di, \si
    jae 3f
    add edx, ecx
    jnc 2b
    jmp .Llast_texels
3:  add \sp, 2 * {WORD}
    ret

# A loop for each length of run, 256 bytes apart. Shorter runs go several to a turn, and a turn
# starts only if it must leave a row over.
.Lruns:
.set .Lrun, 2
.rept .Llongest_run - 1
    .org .Lruns + (.Lrun - 2) * 256, 0xCC
    .set .Lgroup, 1 + 6 / .Lrun
    sub \si, {WIDTH} * .Lgroup * (.Lrun + 1)
    cmp \di, \si
    jae 4f
2:
    .set .Ltexel, 0
    .set .Lrow, 0
    .rept .Lgroup
        mov al, [\bx + .Ltexel]
        sub edx, ebp
        mov al, [\ax]
        .rept .Lrun
            mov [\di + {WIDTH} * .Lrow], al
            .set .Lrow, .Lrow + 1
        .endr
        jnc 3f
        mov [\di + {WIDTH} * .Lrow], al
        add \di, {WIDTH}
        add edx, ecx
3:
        .set .Ltexel, .Ltexel + 1
    .endr
    add \bx, .Lgroup
    add \di, {WIDTH} * .Lgroup * .Lrun
    cmp \di, \si
    jb 2b
4:  add \si, {WIDTH} * .Lgroup * (.Lrun + 1)
    jmp .Llast_texels
    .set .Lrun, .Lrun + 1
.endr
