# One column of a wall whose light comes from a line. wall.s calls it with the registers of
# column.s, and its `WallJob` lies on the stack beyond the return address.

.set .Lglow_row, 0                  # The first row that is still to be drawn,
.set .Lglow_at, 4                   # and its place in the texels.
.set .Lglow_step, 8
.set .Lglow_left, 12                # The rows that are still to be drawn.
.set .Lglow_texels, 16
.set .Lglow_entry, 24
.set .Lglow_own, 32
.set .Lglow_job, .Lglow_own + {WORD}

    sub \sp, .Lglow_own
    mov \ax, [\sp + .Lglow_job + {SHARE}]
    movzx eax, byte ptr [\ax]
    mov [\sp + .Lglow_row], eax
    mov [\sp + .Lglow_step], ebp
    mov [\sp + .Lglow_left], ecx
    mov [\sp + .Lglow_texels], \bx

# Each turn draws as far as the texels reach.
.Lglow_turn:
    cmp edx, esi
    jae .Lglow_starts_outside
.Lglow_starts_inside:
    lea eax, [\cx - 1]
    imul eax, ebp
    add eax, edx
    cmp eax, esi
    jae .Lglow_wraps
.Lglow_fits:
    add eax, ebp
    mov [\sp + .Lglow_at], eax
    sub [\sp + .Lglow_left], ecx
    ror edx, 16
    movzx esi, dx
    add \bx, \si

# The steps end on an even row, so that their pairs are those of the line.
    mov esi, [\sp + .Lglow_row]
    add esi, ecx
    mov [\sp + .Lglow_row], esi
    shr esi, 1
    sbb ecx, 0
    mov eax, [\sp + .Lglow_job + {RIGHT}]
    sub eax, [\sp + .Lglow_job + {COUNT}]
    shr eax, 1
    imul eax, eax, {LINE_BYTES}
    add esi, eax
    add \si, [\sp + .Lglow_job + {LINES}]       # The light of that even row.
    lea eax, [\cx + \cx * 4]
    shl eax, 6
    add \di, \ax                    # Its pixel.

    imul \ax, \cx, -(2 * (13 + {WORD} / 4) + 3)
    test cl, 1
    jz 2f
    add \ax, 3                      # An odd count starts half-way through a pair, after its light.
2:  sar \ax, 1
    .if {WORD} == 8
        push \si
        lea \si, [rip + .Lglow_end]
        add \ax, \si
        pop \si
    .else
        add \ax, offset .Lglow_end
    .endif
    mov [\sp + .Lglow_entry], \ax
    neg \cx
    sar \cx, 1
    mov \ax, [\sp + .Lglow_job + {LIGHT}]
    mov ah, [\si + \cx]
    mov \cx, \si
    mov esi, ebp
    shr esi, 16
    shl ebp, 16
    jmp \pointer ptr [\sp + .Lglow_entry]

.set .Lglow_rows, {HEIGHT}
.rept {HEIGHT} / 2
    mov ah, [\cx - .Lglow_rows / 2]
    .rept 2
        mov al, [\bx]
        add edx, ebp
        mov al, [\ax]
        adc \bx, \si
        mov [\di - {WIDTH} * .Lglow_rows], al
        .set .Lglow_rows, .Lglow_rows - 1
    .endr
.endr
.Lglow_end:
    test byte ptr [\sp + .Lglow_row], 1
    jz 2f
    mov ah, [\cx]
    mov al, [\bx]
    mov al, [\ax]
    mov [\di], al
    add \di, {WIDTH}
2:  mov ecx, [\sp + .Lglow_left]
    test ecx, ecx
    jnz 3f
    add \sp, .Lglow_own
    ret
3:  mov \bx, [\sp + .Lglow_texels]
    mov edx, [\sp + .Lglow_at]
    mov ebp, [\sp + .Lglow_step]
    mov esi, [\sp + .Lglow_job + {LENGTH}]
    jmp .Lglow_turn

# Rounding can start a column a hair above its texture, which should not show the far end.
.Lglow_starts_outside:
    mov eax, edx
    xor edx, edx
    cmp eax, -{HAIR}
    jae .Lglow_starts_inside
    cdq
    idiv esi
    test edx, edx
    jns .Lglow_starts_inside
    add edx, esi
    jmp .Lglow_starts_inside

.Lglow_wraps:
    lea eax, [\si - 1]
    sub eax, edx
    mov esi, edx
    xor edx, edx
    div ebp
    lea ecx, [\ax + 1]              # The rows that fit.
    imul eax, ebp
    mov edx, esi
    add eax, edx
    jmp .Lglow_fits
