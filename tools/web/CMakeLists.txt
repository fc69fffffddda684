# Links the WebAssembly of the npm package and of the designer's site. `./dev web` adds their scripts.

# The rest is built to be small.
target_compile_options(noisec_runtime PRIVATE -O2)

function(noisec_add_web_program target)
    add_executable(${target} ${ARGN})
    noisec_configure_target(${target})
    target_link_libraries(${target} PRIVATE noisec_jit)
    target_link_options(${target} PRIVATE
        --no-entry -Wno-version-check -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
        -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sALLOW_MEMORY_GROWTH
        # Four times what any call needs, since an overflow would overwrite data without a trap.
        -sSTACK_SIZE=2MB)
    set_target_properties(${target} PROPERTIES SUFFIX .mjs)
endfunction()

# Only the functions that the package calls are kept.
file(GLOB scripts CONFIGURE_DEPENDS src/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(exports "")
foreach(script IN LISTS scripts)
    file(READ ${script} text)
    string(REGEX MATCHALL "c\\._[a-z0-9_]+" used "${text}")
    list(APPEND exports ${used})
endforeach()
list(TRANSFORM exports REPLACE "^c\\." "")
list(REMOVE_DUPLICATES exports)
list(JOIN exports , exports)

noisec_add_web_program(noisec callbacks.cpp ${PROJECT_SOURCE_DIR}/runtime/platform/web/heap.cpp)
set(callbacks ${CMAKE_CURRENT_SOURCE_DIR}/callbacks.js)
set_target_properties(noisec PROPERTIES LINK_DEPENDS ${callbacks})
target_link_options(noisec PRIVATE --js-library=${callbacks} -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

set(site ${PROJECT_SOURCE_DIR}/tools/designer/site)
noisec_add_web_program(designer ${site}/worker.cpp)
target_link_libraries(designer PRIVATE noisec_designer_api)
set_target_properties(designer PROPERTIES LINK_DEPENDS ${site}/worker.js)
target_link_options(designer PRIVATE --js-library=${site}/worker.js
    -sEXPORTED_FUNCTIONS=_noisec_request,_noisec_ask,_noisec_answer,_noisec_answer_size
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,FS,ccall)
