//! Stand-ins for LLVM's C functions.
//!
//! inkwell calls `LLVMBuildAdd` as if LLVM were linked into cutaway. So we define a function of
//! that name ourselves. Its whole body is one jump, through a slot that [`bind`] fills with the
//! address of the real one. A jump leaves the arguments where they are, so one body suits every
//! signature.
//!
//! If cutaway fails to link with "undefined symbol: LLVMSomething", add that name to the list.

use std::arch::naked_asm;
use std::sync::atomic::{AtomicUsize, Ordering};

use libloading::Library;

#[cfg(target_arch = "x86_64")]
macro_rules! jump_through {
    ($slot:path) => { naked_asm!("jmp qword ptr [rip + {slot}]", slot = sym $slot) };
}

/// An instruction has no room for a whole address. No argument is ever passed in `x16`.
#[cfg(target_arch = "aarch64")]
macro_rules! jump_through {
    ($slot:path) => {
        naked_asm!("adrp x16, {slot}", "ldr x16, [x16, :lo12:{slot}]", "br x16", slot = sym $slot)
    };
}

macro_rules! stand_ins {
    ($($name:ident)*) => {
        /// Where each real function is.
        #[expect(non_upper_case_globals)]
        mod slots {
            $(pub(super) static $name: super::AtomicUsize = super::AtomicUsize::new(0);)*
        }

        $(
            // SAFETY: the name is LLVM's, which nothing else in the process links to, and `load`
            // fills the slot before the first call.
            #[unsafe(naked)]
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name() {
                jump_through!(slots::$name)
            }
        )*

        const SLOTS: &[(&str, &AtomicUsize)] = &[$((stringify!($name), &slots::$name)),*];
    };
}

/// Points every stand-in at its function in `library`.
pub(super) fn bind(library: &Library) -> Result<(), libloading::Error> {
    for (name, slot) in SLOTS {
        // SAFETY: the symbol is only read as an address.
        let address = *unsafe { library.get::<usize>(name.as_bytes()) }?;
        slot.store(address, Ordering::Release);
    }
    Ok(())
}

stand_ins! {
    LLVMAddAttributeAtIndex LLVMAddCallSiteAttribute LLVMAddCase LLVMAddClause LLVMAddFunction
    LLVMAddGlobal LLVMAddGlobalInAddressSpace LLVMAddIncoming LLVMAddModuleFlag
    LLVMAppendBasicBlockInContext LLVMArrayType2 LLVMBuildAlloca LLVMBuildAtomicCmpXchg
    LLVMBuildAtomicRMW LLVMBuildBinOp LLVMBuildBr LLVMBuildCall2 LLVMBuildCallBr LLVMBuildCast
    LLVMBuildCondBr LLVMBuildExactSDiv LLVMBuildExtractValue LLVMBuildFCmp LLVMBuildFNeg
    LLVMBuildFence LLVMBuildGEP2 LLVMBuildGlobalString LLVMBuildICmp LLVMBuildInBoundsGEP2
    LLVMBuildInsertValue LLVMBuildIntCast2 LLVMBuildInvoke2 LLVMBuildLandingPad LLVMBuildLoad2
    LLVMBuildMemCpy LLVMBuildMemMove LLVMBuildMemSet LLVMBuildNeg LLVMBuildNot LLVMBuildPhi
    LLVMBuildResume LLVMBuildRet LLVMBuildRetVoid LLVMBuildSelect LLVMBuildStore LLVMBuildSwitch
    LLVMBuildUnreachable LLVMConstArray2 LLVMConstGEP2 LLVMConstInt LLVMConstIntOfArbitraryPrecision
    LLVMConstNull LLVMConstPointerNull LLVMConstStringInContext2 LLVMConstStructInContext
    LLVMContextCreate LLVMContextDispose LLVMContextSetDiagnosticHandler
    LLVMCopyStringRepOfTargetData LLVMCountBasicBlocks LLVMCountStructElementTypes
    LLVMCreateBuilderInContext LLVMCreateConstantRangeAttribute LLVMCreateDIBuilder
    LLVMCreateDIBuilderDisallowUnresolved LLVMCreateEnumAttribute LLVMCreateMessage
    LLVMCreatePassBuilderOptions LLVMCreateStringAttribute LLVMCreateTargetDataLayout
    LLVMCreateTargetMachine LLVMCreateTypeAttribute LLVMDIBuilderCreateArrayType
    LLVMDIBuilderCreateAutoVariable LLVMDIBuilderCreateBasicType LLVMDIBuilderCreateCompileUnit
    LLVMDIBuilderCreateDebugLocation LLVMDIBuilderCreateEnumerationType
    LLVMDIBuilderCreateEnumerator LLVMDIBuilderCreateExpression LLVMDIBuilderCreateFile
    LLVMDIBuilderCreateFunction LLVMDIBuilderCreateLexicalBlock LLVMDIBuilderCreateMemberType
    LLVMDIBuilderCreateNameSpace LLVMDIBuilderCreateParameterVariable LLVMDIBuilderCreatePointerType
    LLVMDIBuilderCreateStructType LLVMDIBuilderCreateSubroutineType LLVMDIBuilderCreateUnionType
    LLVMDIBuilderFinalize LLVMDIBuilderGetOrCreateSubrange LLVMDIBuilderInsertDeclareRecordAtEnd
    LLVMDITypeGetSizeInBits LLVMDisposeBuilder LLVMDisposeDIBuilder LLVMDisposeExecutionEngine
    LLVMDisposeMemoryBuffer LLVMDisposeMessage LLVMDisposeModule LLVMDisposePassBuilderOptions
    LLVMDisposeTargetData LLVMDisposeTargetMachine LLVMDoubleTypeInContext LLVMFloatTypeInContext
    LLVMFunctionType LLVMGetArrayLength LLVMGetBasicBlockParent LLVMGetBufferSize LLVMGetBufferStart
    LLVMGetDataLayoutStr LLVMGetDiagInfoDescription LLVMGetDiagInfoSeverity
    LLVMGetEnumAttributeKindForName LLVMGetErrorMessage LLVMGetFirstBasicBlock LLVMGetFirstFunction
    LLVMGetFirstGlobal LLVMGetFirstParam LLVMGetFirstUse LLVMGetHostCPUFeatures LLVMGetHostCPUName
    LLVMGetInitializer LLVMGetInlineAsm LLVMGetInsertBlock LLVMGetIntTypeWidth
    LLVMGetIntrinsicDeclaration LLVMGetLastInstruction LLVMGetMDKindIDInContext LLVMGetNamedFunction
    LLVMGetNamedGlobal LLVMGetNextBasicBlock LLVMGetNextFunction LLVMGetNextGlobal LLVMGetNextParam
    LLVMGetOrInsertComdat LLVMGetReturnType LLVMGetSection LLVMGetTargetFromTriple
    LLVMGetTargetMachineTriple LLVMGetTypeKind LLVMGetUndef LLVMGetValueKind LLVMGetValueName2
    LLVMGlobalGetValueType LLVMInitializeX86AsmParser LLVMInitializeX86AsmPrinter
    LLVMInitializeX86Disassembler LLVMInitializeX86Target LLVMInitializeX86TargetInfo
    LLVMInitializeX86TargetMC LLVMInsertBasicBlockInContext LLVMInt32TypeInContext
    LLVMInt8TypeInContext LLVMIntTypeInContext LLVMIntrinsicIsOverloaded LLVMIsABasicBlock
    LLVMIsAConstantArray LLVMIsAConstantDataArray LLVMIsAFunction LLVMIsAInstruction LLVMIsAMDNode
    LLVMIsAMDString LLVMIsASwitchInst LLVMIsConstant LLVMIsGlobalConstant LLVMIsNull LLVMIsPoison
    LLVMIsUndef LLVMLookupIntrinsicID LLVMMDNodeInContext2 LLVMMDStringInContext2
    LLVMMetadataAsValue LLVMMetadataReplaceAllUsesWith LLVMModuleCreateWithNameInContext
    LLVMParseCommandLineOptions LLVMPassBuilderOptionsSetLoopVectorization
    LLVMPassBuilderOptionsSetSLPVectorization LLVMPointerTypeInContext LLVMPositionBuilderAtEnd
    LLVMPrintModuleToString LLVMPrintTypeToString LLVMPrintValueToString LLVMRunPasses
    LLVMSetAlignment LLVMSetCleanup LLVMSetComdat LLVMSetComdatSelectionKind
    LLVMSetCurrentDebugLocation2 LLVMSetDataLayout LLVMSetGlobalConstant LLVMSetInitializer
    LLVMSetLinkage LLVMSetMetadata LLVMSetModuleInlineAsm2 LLVMSetOrdering LLVMSetPersonalityFn
    LLVMSetSection LLVMSetSubprogram LLVMSetTarget LLVMSetTargetMachineAsmVerbosity
    LLVMSetThreadLocalMode LLVMSetUnnamedAddress LLVMSetValueName2 LLVMSetVisibility LLVMSetVolatile
    LLVMStructTypeInContext
    LLVMTargetMachineEmitToMemoryBuffer LLVMTemporaryMDNode LLVMTypeOf LLVMValueAsMetadata
    LLVMVectorType LLVMVerifyModule LLVMVoidTypeInContext LLVMWriteBitcodeToMemoryBuffer

    LLVMInitializeAArch64AsmParser LLVMInitializeAArch64AsmPrinter LLVMInitializeAArch64Disassembler
    LLVMInitializeAArch64Target LLVMInitializeAArch64TargetInfo LLVMInitializeAArch64TargetMC
}
