# Interrupts that arrive while the kernel is in a BIOS call.
#
# The kernel moves the IRQs to new vectors once, and never moves them back, since programming the
# controllers again would drop pending requests. These handlers sit on the new vectors in real mode.
# The timer, keyboard, mouse and serial ports fill the kernel's mailbox, and real_sound.s has the
# sound card's. The rest go on to the BIOS.

.section .real.code, "ax"
.code16
timer_irq:
    incl %cs:{TICKS}
    callw play_cues
    addw ${TIMER_DIVISOR}, %cs:bios_timer_phase
    jnc 1f
    int $0x08                       # The BIOS times the drives by one tick in 65,536 cycles.
    iretw
1:  pushaw
    jmp end_irq

mouse_irq:
    cmpb $0, %cs:{HAS_MOUSE}
    je to_0x74
    pushw %ax
    movb $0x20, %al                 # The second controller's acknowledgement; the first's follows.
    outb %al, $0xA0
    popw %ax

keyboard_irq:
    pushaw
    movw ${KEYBOARD}, %bx
    movw $0x64, %si
    movw $0x60, %di
    jmp fill_queue

com2_irq:
    cmpb $0, %cs:{IS_COM2_OPEN}
    je irq_3
    pushaw
    movw ${COM2}, %bx
    movw $0x2F8, %di
    jmp 1f

com1_irq:
    pushaw
    movw ${COM1}, %bx
    movw $0x3F8, %di
1:  leaw 5(%di), %si

# The twin of PortQueue::fill, for the queue at BX, status port SI and data port DI.
fill_queue:
    callw is_full
    je end_irq
    movw %si, %dx
    inb %dx, %al
    testb $1, %al
    jz end_irq
    cmpb $0xFF, %al                 # No such device: the IRQ was some other card's.
    je end_irq
    movb %al, %ah
    movw %di, %dx
    inb %dx, %al
    callw enqueue
    jmp fill_queue

# Sets ZF if the queue at BX is full. It changes CX.
is_full:
    movw %cs:{WRITTEN}(%bx), %cx
    subw %cs:{TAKEN}(%bx), %cx
    cmpw ${CAPACITY}, %cx
    retw

# Adds the reading in AX to the queue at BX.
enqueue:
    pushw %si
    movw %cs:{WRITTEN}(%bx), %si
    andw ${CAPACITY} - 1, %si
    addw %si, %si
    movw %ax, %cs:{SLOTS}(%bx,%si)
    popw %si
    incw %cs:{WRITTEN}(%bx)
    retw

end_irq:
    movb $0x20, %al
    outb %al, $0x20
    popaw
    iretw

# At MOTOR_OFF_VECTOR: the last tick of the BIOS's countdown to stopping the floppy drive.
motor_off:
    movb $1, %cs:0x440
    int $0x08
    iretw

.irp vector, 0x0A, 0x0B, 0x0D, 0x0E, 0x0F, 0x70, 0x71, 0x72, 0x73, 0x74, 0x75, 0x76, 0x77
to_\vector:
    int $\vector
    iretw
.endr

.section .real.data, "aw"
.balign 4
.global real_irq_handlers
real_irq_handlers:
    .long timer_irq, keyboard_irq, to_0x0A, com2_irq, com1_irq, irq_5, to_0x0E, irq_7
    .long to_0x70, irq_9, irq_10, to_0x73, mouse_irq, to_0x75, to_0x76, to_0x77
    .long motor_off, poll_keyboard
bios_timer_phase:
    .word 0

.text
.code32
