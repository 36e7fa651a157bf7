import{a as o}from"/static/chunk-LHMDDIPM.js";import"/static/chunk-B4WGYQL4.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-PO25FBJN.js";export{o as KeepOffer};
