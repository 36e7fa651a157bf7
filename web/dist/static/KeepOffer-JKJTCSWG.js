import{a as o}from"/static/chunk-HZUL2NKZ.js";import"/static/chunk-LV7A37WT.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-B22CBQBP.js";export{o as KeepOffer};
