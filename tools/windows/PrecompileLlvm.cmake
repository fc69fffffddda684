# Given to LLVM's own build. Most of its time would go into reading the same headers for each file.
function(precompile libraries)
    list(TRANSFORM ARGN REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<llvm/\\1.h$<ANGLE-R>>")
    foreach(library IN LISTS libraries)
        target_precompile_headers(LLVM${library} PRIVATE ${ARGN})
        target_compile_options(LLVM${library} PRIVATE -fpch-instantiate-templates)
    endforeach()
endfunction()

function(precompile_all)
    set(base ADT/APFloat ADT/DenseMap ADT/SetVector ADT/StringExtras ADT/StringMap
        Support/CommandLine Support/Error Support/FormatVariadic Support/MemoryBuffer)
    set(ir ${base} IR/DebugInfoMetadata IR/Dominators IR/IRBuilder IR/IntrinsicInst IR/Module
        IR/PassManager IR/PatternMatch)
    set(analyses ${ir} Analysis/AliasAnalysis Analysis/LoopInfo Analysis/ScalarEvolution
        Analysis/TargetLibraryInfo Analysis/TargetTransformInfo)
    set(machine ${ir} CodeGen/MachineFunctionPass CodeGen/MachineModuleInfo CodeGen/TargetInstrInfo
        CodeGen/TargetLowering CodeGen/MachineRegisterInfo Target/TargetMachine)
    precompile("MC;Object;DebugInfoCodeView;DebugInfoDWARF;DebugInfoPDB;JITLink" ${base})
    precompile(OrcJIT ${base} ExecutionEngine/Orc/Core)
    precompile(Core ${ir})
    precompile("Analysis;InstCombine;Instrumentation;ipo;ScalarOpts;TransformUtils;Vectorize"
        ${analyses})
    precompile("AsmPrinter;CodeGen;GlobalISel;SelectionDAG" ${machine})
    precompile("AArch64CodeGen;WebAssemblyCodeGen;X86CodeGen" ${machine})
endfunction()

cmake_language(DEFER CALL precompile_all)
