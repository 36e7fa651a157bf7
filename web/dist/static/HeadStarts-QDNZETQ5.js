import{a as o}from"/static/chunk-XKPYND6D.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-B22CBQBP.js";export{o as HeadStarts};
