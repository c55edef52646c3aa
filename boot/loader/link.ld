/* Each output section holds code of one width, or data, so that a test can disassemble it. */
ENTRY(boot_sector)

SECTIONS {
    /* The gaps in the boot sector are for the FAT header and the partition table. */
    .text16.jump 0x7C00 : { KEEP(*(.boot.jump)) }
    .text16.boot 0x7C5A : { KEEP(*(.boot.code)) }
    .rodata.boot : { KEEP(*(.boot.message)) }
    ASSERT(. <= 0x7C00 + 432, "the boot sector's code runs into its parameters")
    .signature 0x7DFE : { KEEP(*(.boot.signature)) }

    .text16 0x7E00 : { KEEP(*(.real.code)) }
    .data16 : { *(.real.data) }
    ASSERT(. <= 0x10000, "real mode cannot reach all of its code and data")

    .text32 : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : { *(.data .data.* .got .got.*) }
    .bss : { bss_start = .; *(.bss .bss.*) bss_end = .; }
    ASSERT(. <= 0x18000, "the loader runs into the long-mode stage")

    /DISCARD/ : { *(.eh_frame* .gcc_except_table* .note* .comment) }
}
