# One span, two pixels to a write. It keeps bx, si and bp.
#
#   ax   the light row      di   the first pixel      edx  the place on the flat
#   cx   points to the step, the count and the flat
#
# edx and ecx take turns: one becomes the next place while the other is cut down to an index. The
# flat's column is read from the next place, so it starts a step behind.

.macro next_texel index, now, now_low, next, next_low
    lea \next, [\index + \bp]
    shr \now, 26
    shld \now_low, \next_low, 6
    mov al, [\si + \index]
.endm

.macro span_pixels count
    .set .Lpixel, 0
    .rept \count / 2
        next_texel \dx, edx, dx, ecx, cx
        mov bl, [\ax]
        next_texel \cx, ecx, cx, edx, dx
        mov bh, [\ax]
        mov [\di + .Lpixel], bx
        .set .Lpixel, .Lpixel + 2
    .endr
    add \di, \count
.endm

    push \bx
    push \si
    push \bp
    mov ebp, [\cx]
    push [\cx + {WORD}]
    mov \si, [\cx + 2 * {WORD}]
    sub dword ptr [\sp], 16
    jb 3f
2:  span_pixels 16
    sub dword ptr [\sp], 16
    jae 2b
3:
.irp count, 8, 4, 2
    test byte ptr [\sp], \count
    jz 4f
    span_pixels \count
4:
.endr
    pop \bx
    test bl, 1
    jz 5f
    next_texel \dx, edx, dx, ecx, cx
    mov al, [\ax]
    mov [\di], al
5:  pop \bp
    pop \si
    pop \bx
    ret
