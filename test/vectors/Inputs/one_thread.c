// As a program has it that is also built without OpenMP.
int omp_get_thread_num(void) { return 0; }
