//! Arm's processors of 64 bits, with Linux.

use super::{Arch, CrossTools, Feature, Target};

pub(super) const LINUX: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    arch: Arch::AArch64,
    cpu: "generic",
    cpus: "native generic a64fx ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12 \
        apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-a7 apple-m1 apple-m2 apple-m3 \
        apple-m4 apple-m5 c1-nano c1-premium c1-pro c1-ultra carmel cortex-a320 cortex-a34 \
        cortex-a35 cortex-a510 cortex-a520 cortex-a520ae cortex-a53 cortex-a55 cortex-a57 \
        cortex-a65 cortex-a65ae cortex-a710 cortex-a715 cortex-a72 cortex-a720 cortex-a720ae \
        cortex-a725 cortex-a73 cortex-a75 cortex-a76 cortex-a76ae cortex-a77 cortex-a78 \
        cortex-a78ae cortex-a78c cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4 cortex-x925 \
        exynos-m3 exynos-m4 exynos-m5 falkor fujitsu-monaka gb10 grace kryo neoverse-512tvb \
        neoverse-e1 neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3 \
        neoverse-v3ae olympus oryon-1 saphira thunderx thunderx2t99 thunderx3t110 thunderxt81 \
        thunderxt83 thunderxt88 tsv110",
    features: FEATURES,
    required_features: &["neon"],
    tied_features: &["paca", "pacg"],
    c_int_size: 4,
    futex_call: 98,
    cfg: &[
        ("unix", None),
        ("target_abi", Some("")),
        ("target_arch", Some("aarch64")),
        ("target_endian", Some("little")),
        ("target_env", Some("gnu")),
        ("target_family", Some("unix")),
        ("target_feature", Some("neon")),
        ("target_has_atomic", Some("128")),
        ("target_has_atomic", Some("16")),
        ("target_has_atomic", Some("32")),
        ("target_has_atomic", Some("64")),
        ("target_has_atomic", Some("8")),
        ("target_has_atomic", Some("ptr")),
        ("target_os", Some("linux")),
        ("target_pointer_width", Some("64")),
        ("target_vendor", Some("unknown")),
    ],
    cross: CrossTools {
        linker: "aarch64-linux-gnu-gcc",
        packages: "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
        root: "/usr/aarch64-linux-gnu",
        emulator: "qemu-aarch64",
    },
};

const FEATURES: &[Feature] = &[
    Feature::new("aes", &["neon"]),
    Feature::new("bf16", &[]),
    Feature::new("bti", &[]),
    Feature::new("crc", &[]),
    Feature::new("dit", &[]),
    Feature::new("dotprod", &["neon"]),
    Feature::new("dpb", &[]).to_llvm("ccpp"),
    Feature::new("dpb2", &["dpb"]).to_llvm("ccdp"),
    Feature::new("f32mm", &["sve"]),
    Feature::new("f64mm", &["sve"]),
    Feature::new("fcma", &["neon"]).to_llvm("complxnum"),
    Feature::new("fhm", &["fp16"]).to_llvm("fp16fml"),
    Feature::new("flagm", &[]),
    Feature::new("fp16", &["neon"]).to_llvm("fullfp16"),
    Feature::new("frintts", &[]).to_llvm("fptoint"),
    Feature::new("i8mm", &[]),
    Feature::new("jsconv", &["neon"]),
    Feature::new("lor", &[]),
    Feature::new("lse", &[]),
    Feature::new("mte", &[]),
    Feature::new("neon", &[]),
    Feature::new("paca", &[]).to_llvm("pauth"),
    Feature::new("pacg", &[]).to_llvm("pauth"),
    Feature::new("pan", &[]),
    Feature::new("pmuv3", &[]).to_llvm("perfmon"),
    Feature::new("rand", &[]),
    Feature::new("ras", &[]),
    Feature::new("rcpc", &[]),
    Feature::new("rcpc2", &["rcpc"]).to_llvm("rcpc-immo"),
    Feature::new("rdm", &["neon"]),
    Feature::new("sb", &[]),
    Feature::new("sha2", &["neon"]),
    Feature::new("sha3", &["sha2"]),
    Feature::new("sm4", &["neon"]),
    Feature::new("spe", &[]),
    Feature::new("ssbs", &[]),
    Feature::new("sve", &["neon"]),
    Feature::new("sve2", &["sve"]),
    Feature::new("sve2-aes", &["aes", "sve2"]),
    Feature::new("sve2-bitperm", &["sve2"]),
    Feature::new("sve2-sha3", &["sha3", "sve2"]),
    Feature::new("sve2-sm4", &["sm4", "sve2"]),
    Feature::new("vh", &[]),
];
