cmake_minimum_required(VERSION 3.21)
project(First C CXX)

if(SINEW_URL)
    include(FetchContent)
    FetchContent_Declare(Sinew GIT_REPOSITORY "${SINEW_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(Sinew)
else()
    find_package(Sinew REQUIRED)
endif()

add_executable(first_cpp first.cpp)
target_link_libraries(first_cpp PRIVATE Sinew::sinew)

add_executable(first_c first.c)
target_link_libraries(first_c PRIVATE Sinew::static)
