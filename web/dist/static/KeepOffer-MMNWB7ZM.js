import{a as o}from"/static/chunk-ELBLMUQ5.js";import"/static/chunk-KOFLTHO7.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-RGDJY5IC.js";export{o as KeepOffer};
