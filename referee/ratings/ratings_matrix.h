/* Square matrices of `size` by `size` numbers, row after row. */
#pragma once

#include <stddef.h>

/* All zeros. The caller frees it. */
double *ratings_matrix_new(size_t size);
/* Adds the information of a comparison between two entries: weight * (a - b)^2 as a matrix. */
void ratings_matrix_link(double *matrix, size_t size, size_t a, size_t b, double weight);
double ratings_matrix_dot(const double *left, const double *right, size_t length);

/* Replaces the lower half of a symmetric, positive definite matrix by its Cholesky factor. */
void ratings_matrix_factor(double *matrix, size_t size);
/* Replaces `vector` by the factored matrix's inverse times it. */
void ratings_matrix_solve(const double *factor, size_t size, double *vector);
/* The caller frees it. */
double *ratings_matrix_inverse(const double *factor, size_t size);
