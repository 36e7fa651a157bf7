import{a as o}from"/static/chunk-WE7ERDUG.js";import"/static/chunk-MCLWTPT3.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-J4ABAHFK.js";export{o as KeepOffer};
