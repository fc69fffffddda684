target_sources(derivatives_tests PRIVATE ../kernels/reference.cpp)
