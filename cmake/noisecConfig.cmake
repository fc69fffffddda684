# Read by find_package(noisec). The components are the targets: runtime, compiler, jit and cli.
include(${CMAKE_CURRENT_LIST_DIR}/noisecTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AddKernel.cmake)

foreach(_noisec_component IN LISTS noisec_FIND_COMPONENTS)
    set(noisec_${_noisec_component}_FOUND FALSE)
    if(TARGET noisec::${_noisec_component})
        set(noisec_${_noisec_component}_FOUND TRUE)
    elseif(noisec_FIND_REQUIRED_${_noisec_component})
        set(noisec_FOUND FALSE)
        set(noisec_NOT_FOUND_MESSAGE "This copy of noisec has no component '${_noisec_component}'.")
    endif()
endforeach()
unset(_noisec_component)
