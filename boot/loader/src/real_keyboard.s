# A keyboard that only the BIOS can read: see kernel/drivers/src/bios_keyboard.rs.

.set SHIFT_FLAGS, 0x417
.set BUFFER_HEAD, 0x41A
.set BUFFER_TAIL, 0x41C
.set MOTOR_COUNTDOWN, 0x440
.set SYSTEM_SERVICE, 0x15 * 4       # Its entry in the vector table.

.section .real.code, "ax"
.code16
# At KEYBOARD_POLL_VECTOR.
poll_keyboard:
    inb $0x21, %al                  # A real tick waits, or it could enter the BIOS's handler again.
    pushw %ax
    orb $1, %al
    outb %al, $0x21
    pushw %cs:MOTOR_COUNTDOWN       # These ticks come too often to time a floppy drive's motor by.
    movb $0xFF, %cs:MOTOR_COUNTDOWN
    int $0x08
    popw %ax
    movb %al, %cs:MOTOR_COUNTDOWN
    sti                             # Some BIOSes wait for the USB controller's own interrupt.
    movb $0x11, %ah
    int $0x16
    movw $0, %bx
    jz 1f
    movb $0x10, %ah
    int $0x16
    movw %ax, %bx
1:  cli
    popw %ax
    outb %al, $0x21
    movb %cs:SHIFT_FLAGS, %al
    iretw

# At INT 15h. Function 4Fh offers the scan code in AL, which a clear carry flag takes from the BIOS.
take_scan_code:
    pushfw
    cmpb $0x4F, %ah
    je 1f
    popfw
    ljmpw *%cs:bios_system_service
1:  popfw
    cli
    pushaw
    movw ${KEYBOARD}, %bx
    movb $1, %ah                    # The status of an 8042 that has a byte from the keyboard.
    callw is_full
    je 2f
    callw enqueue
2:  popaw
    pushw %bp
    movw %sp, %bp
    andb $~1, 6(%bp)                # The carry flag that IRET will restore.
    popw %bp
    iretw

.section .real.data, "aw"
bios_system_service:
    .long 0

.text
.code32
# extern "C" fn hook_keyboard()
.global hook_keyboard
hook_keyboard:
    movl $take_scan_code, %eax
    xchgl %eax, SYSTEM_SERVICE
    movl %eax, bios_system_service
    andb $0xF0, SHIFT_FLAGS         # The BIOS will never hear of the release of a key that is down.
    movw BUFFER_TAIL, %ax           # What was typed until now was not meant for the game.
    movw %ax, BUFFER_HEAD
    ret
