add_executable(ct_secrets secrets.c)
target_link_libraries(ct_secrets PRIVATE test_support)
