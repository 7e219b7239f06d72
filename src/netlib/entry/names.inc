// The exported functions. CBLAS(x) is cblas_x, FORTRAN(x) is x_, and the file that includes this one defines both.
// clang-format off
#define BOTH(name) CBLAS(name) FORTRAN(name)

// Level 1.
BOTH(srotg) BOTH(drotg) BOTH(crotg) BOTH(zrotg)
BOTH(srotmg) BOTH(drotmg) BOTH(srotm) BOTH(drotm)
BOTH(srot) BOTH(drot) BOTH(csrot) BOTH(zdrot)
BOTH(sswap) BOTH(dswap) BOTH(cswap) BOTH(zswap)
BOTH(sscal) BOTH(dscal) BOTH(cscal) BOTH(zscal) BOTH(csscal) BOTH(zdscal)
BOTH(scopy) BOTH(dcopy) BOTH(ccopy) BOTH(zcopy)
BOTH(saxpy) BOTH(daxpy) BOTH(caxpy) BOTH(zaxpy)
BOTH(sdot) BOTH(ddot) BOTH(dsdot) BOTH(sdsdot)
BOTH(cdotu) BOTH(zdotu) BOTH(cdotc) BOTH(zdotc)
CBLAS(cdotu_sub) CBLAS(zdotu_sub) CBLAS(cdotc_sub) CBLAS(zdotc_sub)
BOTH(snrm2) BOTH(dnrm2) BOTH(scnrm2) BOTH(dznrm2)
BOTH(sasum) BOTH(dasum) BOTH(scasum) BOTH(dzasum)
BOTH(isamax) BOTH(idamax) BOTH(icamax) BOTH(izamax)
BOTH(scabs1) BOTH(dcabs1)

// Level 2.
BOTH(sgemv) BOTH(dgemv) BOTH(cgemv) BOTH(zgemv)
BOTH(sgbmv) BOTH(dgbmv) BOTH(cgbmv) BOTH(zgbmv)
BOTH(ssymv) BOTH(dsymv) BOTH(chemv) BOTH(zhemv)
BOTH(ssbmv) BOTH(dsbmv) BOTH(chbmv) BOTH(zhbmv)
BOTH(sspmv) BOTH(dspmv) BOTH(chpmv) BOTH(zhpmv)
BOTH(strmv) BOTH(dtrmv) BOTH(ctrmv) BOTH(ztrmv)
BOTH(stbmv) BOTH(dtbmv) BOTH(ctbmv) BOTH(ztbmv)
BOTH(stpmv) BOTH(dtpmv) BOTH(ctpmv) BOTH(ztpmv)
BOTH(strsv) BOTH(dtrsv) BOTH(ctrsv) BOTH(ztrsv)
BOTH(stbsv) BOTH(dtbsv) BOTH(ctbsv) BOTH(ztbsv)
BOTH(stpsv) BOTH(dtpsv) BOTH(ctpsv) BOTH(ztpsv)
BOTH(sger) BOTH(dger) BOTH(cgeru) BOTH(zgeru) BOTH(cgerc) BOTH(zgerc)
BOTH(ssyr) BOTH(dsyr) BOTH(cher) BOTH(zher)
BOTH(sspr) BOTH(dspr) BOTH(chpr) BOTH(zhpr)
BOTH(ssyr2) BOTH(dsyr2) BOTH(cher2) BOTH(zher2)
BOTH(sspr2) BOTH(dspr2) BOTH(chpr2) BOTH(zhpr2)

// Level 3.
BOTH(sgemm) BOTH(dgemm) BOTH(cgemm) BOTH(zgemm)
BOTH(sgemmtr) BOTH(dgemmtr) BOTH(cgemmtr) BOTH(zgemmtr)
BOTH(ssymm) BOTH(dsymm) BOTH(csymm) BOTH(zsymm) BOTH(chemm) BOTH(zhemm)
BOTH(ssyrk) BOTH(dsyrk) BOTH(csyrk) BOTH(zsyrk) BOTH(cherk) BOTH(zherk)
BOTH(ssyr2k) BOTH(dsyr2k) BOTH(csyr2k) BOTH(zsyr2k) BOTH(cher2k) BOTH(zher2k)
BOTH(strmm) BOTH(dtrmm) BOTH(ctrmm) BOTH(ztrmm)
BOTH(strsm) BOTH(dtrsm) BOTH(ctrsm) BOTH(ztrsm)

// Auxiliary functions.
FORTRAN(lsame) FORTRAN(xerbla_array)
BOTH(xerbla)

// OpenBLAS's extensions.
BOTH(saxpby) BOTH(daxpby) BOTH(caxpby) BOTH(zaxpby)
BOTH(simatcopy) BOTH(dimatcopy) BOTH(cimatcopy) BOTH(zimatcopy)
BOTH(somatcopy) BOTH(domatcopy) BOTH(comatcopy) BOTH(zomatcopy)
BOTH(sgeadd) BOTH(dgeadd) BOTH(cgeadd) BOTH(zgeadd)
BOTH(sgemmt) BOTH(dgemmt) BOTH(cgemmt) BOTH(zgemmt)
BOTH(cgemm3m) BOTH(zgemm3m)
BOTH(ssum) BOTH(dsum) BOTH(scsum) BOTH(dzsum)
BOTH(isamin) BOTH(idamin) BOTH(icamin) BOTH(izamin)
BOTH(ismax) BOTH(idmax) BOTH(ismin) BOTH(idmin)
FORTRAN(samax) FORTRAN(damax) FORTRAN(scamax) FORTRAN(dzamax)
FORTRAN(samin) FORTRAN(damin) FORTRAN(scamin) FORTRAN(dzamin)
FORTRAN(smax) FORTRAN(dmax) FORTRAN(smin) FORTRAN(dmin)
FORTRAN(caxpyc) FORTRAN(zaxpyc) FORTRAN(csbmv) FORTRAN(zsbmv)
FORTRAN(csyr2) FORTRAN(zsyr2) FORTRAN(cspr2) FORTRAN(zspr2)

// CLBlast's additions.
CBLAS(icmax) CBLAS(izmax) CBLAS(icmin) CBLAS(izmin)
CBLAS(shad) CBLAS(dhad) CBLAS(chad) CBLAS(zhad)
CBLAS(sim2col) CBLAS(dim2col) CBLAS(cim2col) CBLAS(zim2col)
CBLAS(scol2im) CBLAS(dcol2im) CBLAS(ccol2im) CBLAS(zcol2im)

#undef BOTH
