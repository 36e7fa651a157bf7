import{a as o}from"/static/chunk-O6734QEV.js";import"/static/chunk-IEJKIB4E.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-4P7LG7UG.js";export{o as KeepOffer};
