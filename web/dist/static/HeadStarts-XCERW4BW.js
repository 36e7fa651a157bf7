import{a as o}from"/static/chunk-JMLXSHLX.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-E7X2HFFO.js";export{o as HeadStarts};
