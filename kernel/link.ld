/* The code section holds no data, so that a test can disassemble it. */
ENTRY(_start)

SECTIONS {
    .text 0x100000 : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .bootloader-config : { KEEP(*(.bootloader-config)) }
    /* Emulators are slow to write to a page that holds code. */
    .data : ALIGN(4096) { *(.data .data.* .got .got.*) }
    .bss : { *(.bss .bss.* COMMON) }

    /DISCARD/ : { *(.eh_frame* .gcc_except_table* .note* .comment) }
}
