# One file for each area of noisec.h, in the smallest library that can hold it.
target_sources(noisec_runtime PRIVATE
    accelerator.cpp
    blob.cpp
    boundary.cpp
    diagnostics.cpp
    engine.cpp
    explanation.cpp
    generator.cpp
    grid.cpp
    options.cpp
    pixels.cpp
    program.cpp
    program_file.cpp
    scatter.cpp
    status.cpp
    terrain.cpp
    value_type.cpp)

if(NOISEC_COMPILER)
    target_sources(noisec_compiler PRIVATE builtins.cpp compile.cpp export_c.cpp export_shader.cpp
        inspection.cpp opencl.cpp outline.cpp)
    target_sources(noisec_jit PRIVATE jit.cpp)
    if(NOT EMSCRIPTEN)
        target_sources(noisec_jit PRIVATE export_object.cpp)
    endif()
endif()
