//! Between boxes and growable buffers.

impl<T> Vec<T> {
    pub fn into_boxed_slice(mut self) -> Box<[T]> {
        let (len, layout) = (self.len(), crate::alloc::Layout::for_value::<[T]>(&*self));
        unsafe {
            let block = crate::alloc::allocate(layout) as *mut T;
            crate::ptr::copy_nonoverlapping(self.as_ptr(), block, len);
            self.set_len(0);
            Box::from_raw(crate::ptr::slice_from_raw_parts_mut(block, len))
        }
    }
}

impl<T> [T] {
    pub fn into_vec(self: Box<Self>) -> Vec<T> {
        let (len, layout) = (self.len(), crate::alloc::Layout::for_value::<[T]>(&*self));
        let (block, mut vec) = (Box::into_raw(self) as *mut T, Vec::<T>::with_capacity(len));
        unsafe {
            crate::ptr::copy_nonoverlapping(block, vec.as_mut_ptr(), len);
            vec.set_len(len);
            crate::alloc::release(block as *mut u8, layout);
        }
        vec
    }
}

impl String {
    pub fn into_boxed_str(self) -> Box<str> {
        unsafe { Box::from_raw(Box::into_raw(Box::<[u8]>::from(self.as_bytes())) as *mut str) }
    }
}

impl str {
    pub fn into_string(self: Box<str>) -> String {
        String::from(&*self)
    }
}
