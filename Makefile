# make tool                         build target/release/sector0, and report what fills the floppy
# make dist                         fill dist/ with images, kernels, the tool and checksums
# make web                          fill dist/web/ with the site that boots the disk in a browser
# make run [FILES=...] [ARGS=...]   play in QEMU; ARGS go to `sector0 run`
# make test [ONLY=name]             run every test, or those whose names contain ONLY
# make slow [ONLY=name]             run the tests that take too long for `make test`
# make golden                       accept the pictures that the screenshot tests now see
# make bench [ONLY=words] [TOP=n]   print modelled clocks of frames and waits, and each row's n costliest functions
# make counts                       accept the clocks and instructions that the speed test now sees
# make speed [ONLY=level]           time each built-in level's replay in DOSBox, against 35 fps
# make nodes                        compare the node builder with zdbsp, in size and in time
# make replays [ONLY=name]          record replays/*.rpl afresh, from the routes beside them
# make lint                         check formatting, run clippy and rustdoc on every target, and check web/

.PHONY: tool dist web run test slow golden bench counts speed nodes replays lint

# Scripts get these through the environment, so that make and the shell leave names alone.
override FILES := $(value FILES)
export FILES

TARGET_DIR = $(or $(CARGO_TARGET_DIR),target)
# One more than there are cores, since DOSBox and some other tests spend much of their time waiting.
TEST_THREADS = $(or $(RUST_TEST_THREADS),$(shell echo $$(($$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN) + 1))))
SYSTEM_TESTS = cargo test --locked --workspace --test system --
WASM = --profile boot --target wasm32-unknown-unknown -p sector0-web-fat -p sector0-web-opl
BARE_METAL_32 = --profile boot --features bare-metal --target i586-unknown-linux-gnu -p sector0-loader -p sector0-kernel
BARE_METAL_64 = --profile boot --features bare-metal --target x86_64-unknown-none -p sector0-long-mode -p sector0-kernel
UEFI = --profile boot --features bare-metal --target x86_64-unknown-uefi -p sector0-uefi
# With CLIPPY_ARGS set, tools/image/build builds no kernels.
RUSTDOC = CLIPPY_ARGS= RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --document-private-items

tool:
	@scripts/setup build
	cargo build --locked --release -p sector0
	@"$(TARGET_DIR)/release/sector0" image --media floppy -o "$(TARGET_DIR)/sector0-floppy.img"

dist: tool
	@scripts/dist

web: tool
	@scripts/setup web
	rm -rf dist/web
	npm --prefix web run --silent build -- "$(abspath $(TARGET_DIR))/release/sector0" ../dist/web

run:
	@scripts/setup run $(ARGS)
	@scripts/run $(ARGS)

test:
	@scripts/setup test
	RUST_TEST_THREADS=$(TEST_THREADS) cargo test --locked --workspace --no-fail-fast -- $(ONLY)

# Every ignored test that has no target of its own below.
slow:
	@scripts/setup test
	cargo test --locked --workspace --no-fail-fast -- --ignored --nocapture \
		--skip bench::report --skip episode:: --skip zdbsp::report $(ONLY)

golden:
	@scripts/setup test
	SECTOR0_ACCEPT=1 $(SYSTEM_TESTS) --skip bench:: $(ONLY)
	SECTOR0_ACCEPT=1 cargo test --locked --workspace --test lessons

bench:
	@scripts/setup test
	@SECTOR0_ONLY="$(ONLY)" SECTOR0_TOP="$(TOP)" $(SYSTEM_TESTS) --format terse --ignored bench::report

counts:
	@scripts/setup test
	SECTOR0_ACCEPT=1 $(SYSTEM_TESTS) bench::counts::no_scene

speed:
	@scripts/setup test
	SECTOR0_ONLY="$(ONLY)" $(SYSTEM_TESTS) --ignored --nocapture episode::

nodes:
	@scripts/setup test
	cargo test --locked -p sector0-formats --test formats \
		$(foreach setting,opt-level=3 overflow-checks=false debug-assertions=false, \
			--config profile.dev.package.sector0-level.$(setting)) \
		-- --ignored --nocapture zdbsp::report

replays:
	@scripts/setup test
	cargo run --locked -p sector0-pilot -- replays/$(ONLY)*.route

lint:
	@scripts/setup lint
	npm --prefix web run --silent lint
	cargo fmt --all --check
	cargo clippy --locked $(WASM) -- -D warnings
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked $(BARE_METAL_32) -- -D warnings
	cargo clippy --locked $(BARE_METAL_64) -- -D warnings
	cargo clippy --locked $(UEFI) -- -D warnings
	$(RUSTDOC) --workspace
	$(RUSTDOC) $(BARE_METAL_32)
	$(RUSTDOC) $(BARE_METAL_64)
	$(RUSTDOC) $(UEFI)
