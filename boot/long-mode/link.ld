/* Each output section holds code of one width, or data, so that a test can disassemble it. */
ENTRY(start)

SECTIONS {
    .text32 0x30000 : { *(.legacy.code) }
    .text64 : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : { *(.data .data.* .got .got.*) }
    .bss : { *(.bss .bss.*) }
    ASSERT(. <= 0x31000, "the long-mode stage runs into the page tables")

    /DISCARD/ : { *(.eh_frame* .note* .comment) }
}
