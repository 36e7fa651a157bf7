import{a as o}from"/static/chunk-SNCTK4GC.js";import"/static/chunk-COVUWOXI.js";export{o as QrCode};
