import{a as o}from"/static/chunk-ZAVAL537.js";import"/static/chunk-LPIDX54D.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-7AVFYDNK.js";export{o as KeepOffer};
