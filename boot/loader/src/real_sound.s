# Sound while the kernel is in a BIOS call: the twins of the handlers in kernel/drivers/src/sound.

.section .real.code, "ax"
.code16
# The twin of on_tick.
play_cues:
    pushaw
    cmpb $0, %cs:{IS_DMA_PULSED}
    je 2f
    movb %cs:{CARD_DMA}, %al
    outb %al, $0x0A
    orb $4, %al
    outb %al, $0x0A
2:  cmpw $0, %cs:{PATIENCE}
    je 1f
    decw %cs:{PATIENCE}
    jnz 1f
    callw stall
1:  movw ${TONES}, %bx
    movw ${TONE_CUES} - 1, %si
    movw $sound_tone, %bp
    callw play_queue
    movw ${OPL}, %bx
    movw ${OPL_CUES} - 1, %si
    movw $write_opl, %bp
    callw play_queue
    cmpw $0, %cs:{MIDI_PORT}
    je 1f
    callw play_midi
1:  popaw
    retw

# Calls BP with each due word of the queue at BX in AX. SI is one less than the queue's length.
play_queue:
    movw ${CUES_PER_TICK}, %cx
1:  callw peek_due
    js 2f
    incw %cs:{CUES_TAKEN}(%bx)
    callw *%bp
    loop 1b
2:  retw

# Gives the oldest word of that queue in AX, or sets the sign flag if none is due. It changes DI.
peek_due:
    movw %cs:{CUES_TAKEN}(%bx), %di
    movw %cs:{CUES_WRITTEN}(%bx), %ax
    subw %di, %ax
    decw %ax
    js 1f
    andw %si, %di
    shlw $2, %di
    movw %cs:{TICKS}, %ax
    subw %cs:{CUE_SLOTS} + 2(%bx,%di), %ax
    movw %cs:{CUE_SLOTS}(%bx,%di), %ax
1:  retw

# The twin of mpu::play.
play_midi:
    movw ${MIDI}, %bx
    movw ${MIDI_CUES} - 1, %si
    movw ${MIDI_POLLS_PER_TICK}, %cx
1:  movzbw %cs:{MIDI_HUSH_LEFT}, %bp
    decw %bp
    js 2f
    movb %cs:midi_hush(%bp), %al
    jmp 3f
2:  callw peek_due
    js 6f
3:  movb %al, %ah
    movw %cs:{MIDI_PORT}, %dx
    incw %dx
    inb %dx, %al
    decw %dx
    testb $0x80, %al
    jnz 7f
    inb %dx, %al
    jmp 5f
7:  testb $0x40, %al
    jnz 5f
    movb %ah, %al
    outb %al, %dx
    incw %bp
    jz 4f
    decb %cs:{MIDI_HUSH_LEFT}
    jmp 5f
4:  incw %cs:{CUES_TAKEN}(%bx)
5:  loop 1b
6:  retw

stall:
    incl %cs:{STALLS}
    movw %cs:{MIDI} + {CUES_WRITTEN}, %ax
    movw %ax, %cs:{MIDI} + {CUES_TAKEN}
    movb ${MIDI_HUSH_BYTES}, %cs:{MIDI_HUSH_LEFT}
    movw %cs:{TONES} + {CUES_WRITTEN}, %ax
    movw %ax, %cs:{TONES} + {CUES_TAKEN}
    xorw %ax, %ax
    callw sound_tone
    cmpb $0, %cs:{HAS_OPL}
    je 3f
    movw %cs:{OPL} + {CUES_WRITTEN}, %ax
    movw %ax, %cs:{OPL} + {CUES_TAKEN}
    movw $0xFF80, %ax               # The fastest release for every operator,
1:  callw write_opl
    incw %ax
    cmpb $0x96, %al
    jne 1b
    movw $0x00B0, %ax               # and every key up.
2:  callw write_opl
    incw %ax
    cmpb $0xB9, %al
    jne 2b
3:  retw

# Sets register AL to AH.
write_opl:
    pushaw
    movw $0x388, %dx
    outb %al, %dx
    movw $6, %cx
1:  inb %dx, %al
    loop 1b
    incw %dx
    movb %ah, %al
    outb %al, %dx
    decw %dx
    movb $35, %cl
2:  inb %dx, %al
    loop 2b
    popaw
    retw

# Sounds the divisor in AX, or nothing for 0. It changes AX and DL.
sound_tone:
    xorb %dl, %dl
    testw %ax, %ax
    jz 1f
    outb %al, $0x42
    movb %ah, %al
    outb %al, $0x42
    movb $3, %dl
1:  inb $0x61, %al
    andb $0x0C, %al
    orb %dl, %al
    outb %al, $0x61
    retw

# The twin of on_card_irq. The BIOS never learns of it.
card_irq:
    pushaw
    cmpb $7, %cs:{CARD_IRQ}
    jne 1f
    movb $0x0B, %al                 # The twin of irq_in_service.
    outb %al, $0x20
    inb $0x20, %al
    movb %al, %ah
    movb $0x0A, %al
    outb %al, $0x20
    testb $0x80, %ah
    jnz 1f
    popaw
    iretw
1:  movw %cs:{CARD_PORT}, %dx
    addw $0x0E, %dx
    inb %dx, %al
    cmpb ${STALE_BLOCKS}, %cs:{BLOCKS_UNFED}
    je 2f
    incb %cs:{BLOCKS_UNFED}
    cmpb ${STALE_BLOCKS}, %cs:{BLOCKS_UNFED}
    jne 2f
    pushw %es
    movw %cs:{RING_SEGMENT}, %es
    xorw %di, %di
    movw ${RING_BYTES} / 2, %cx
    movw $0x8080, %ax
    cld
    rep stosw
    popw %es
2:  cmpb $8, %cs:{CARD_IRQ}
    jb end_irq
    movb $0x20, %al
    outb %al, $0xA0
    jmp end_irq

# The lines that a card may be on. Each is the BIOS's unless it is the card's.
.macro card_line irq, vector
irq_\irq:
    cmpb $\irq, %cs:{CARD_IRQ}
    je card_irq
    jmp to_\vector
.endm
card_line 3, 0x0B
card_line 5, 0x0D
card_line 7, 0x0F
card_line 9, 0x71
card_line 10, 0x72

# The twin of hush_byte. It is sent from its end.
.section .real.data, "aw"
midi_hush:
.irp channel, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .byte 0, 123, 0, 121, 0xB0 + \channel
.endr

.text
.code32
