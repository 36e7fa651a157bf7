import{a as o}from"/static/chunk-EQZBKJA7.js";import"/static/chunk-4GSIF3FP.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-IEEQ4HHB.js";export{o as KeepOffer};
