import{a as o}from"/static/chunk-CC3EHXPR.js";import"/static/chunk-YSAEAHBY.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-2KRAR3H3.js";export{o as KeepOffer};
