/* Square matrices of `size` by `size` numbers, row after row. */
#pragma once

#include <stddef.h>

/* All zeros. The caller frees it. */
double *ratings_matrix_new(size_t size);
/* Adds the information of a comparison between two entries: weight * (a - b)^2 as a matrix. */
void ratings_matrix_link(double *matrix, size_t size, size_t a, size_t b, double weight);
double ratings_matrix_dot(const double *left, const double *right, size_t length);

/* Each of these takes a symmetric, positive definite matrix from ratings_matrix_new. */

/* Replaces `vector` by the matrix's inverse times it, closely enough for a step of Newton's. */
void ratings_matrix_solve(const double *matrix, size_t size, double *vector);
void ratings_matrix_invert(double *matrix, size_t size);
/* Sets results[i] to v' M v, where v is row i of `vectors`. It uses the matrix up. */
void ratings_matrix_weigh_rows(double *matrix, const double *vectors, size_t size, double *results);
