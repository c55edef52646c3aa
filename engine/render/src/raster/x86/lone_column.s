# A column for Rust to call. cx points to the values of the registers that it cannot set itself.

    push \bx
    push \si
    push \bp
    mov \bx, [\cx]
    mov \si, [\cx + {WORD}]
    mov \bp, [\cx + 2 * {WORD}]
    mov \cx, [\cx + 3 * {WORD}]
    call {column}
    pop \bp
    pop \si
    pop \bx
    ret
