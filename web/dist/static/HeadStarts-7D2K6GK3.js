import{a as o}from"/static/chunk-WVXCKEPB.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-LG2CJ7ZQ.js";export{o as HeadStarts};
