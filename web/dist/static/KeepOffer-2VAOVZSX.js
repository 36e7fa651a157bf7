import{a as o}from"/static/chunk-DDR37BVI.js";import"/static/chunk-L2LEC2YF.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-E7X2HFFO.js";export{o as KeepOffer};
