add_executable(ct_secrets secrets.c ../support/samples.c)
target_link_libraries(ct_secrets PRIVATE test_evp)
