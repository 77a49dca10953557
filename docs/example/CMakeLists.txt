cmake_minimum_required(VERSION 3.25)
project(ListHolders CXX)

find_package(PollyForward REQUIRED COMPONENTS API)
add_library(ListHolders MODULE ListHolders.cpp)
target_link_libraries(ListHolders PRIVATE PollyForward::API)
